#include <coppice/base/names.hpp>
#include <coppice/bench/suite/keys.hpp>
#include <coppice/bench/worker/protocol.hpp>
#include <coppice/results/model/json.hpp>

namespace coppice::bench {

void write_json(JsonWriter out, const CaseSettings& settings) { out(spell_settings(settings)); }
void read_json(const JsonReader& in, CaseSettings& settings) {
    settings = parse_settings(in.as<Settings>());
}

void write_json(JsonWriter out, InstructionCounter counter) { out.value = name_of(counter); }
void read_json(const JsonReader& in, InstructionCounter& counter) {
    counter = InstructionCounter(
        find_name("counter", in.as<std::string>(), {counter_names.begin(), counter_names.end()}));
}

namespace {

template <std::size_t Index = 0>
Request read_request(const JsonReader& root) {
    if constexpr (Index < std::variant_size_v<Request>) {
        using Kind = std::variant_alternative_t<Index, Request>;
        if (root["request"].as<std::string>() == Kind::name) return root.as<Kind>();
        return read_request<Index + 1>(root);
    } else {
        root["request"].refuse("a request that this program knows");
    }
}

}  // namespace

Measurement measurement_of(const Failure& failure) {
    return {.status = failure.status,
            .seconds = failure.seconds,
            .peak_memory_bytes = failure.peak_memory_bytes,
            .message = failure.message};
}

Measurement measurement_of(const OrFailure<Measurement>& reply) {
    const auto* failure = std::get_if<Failure>(&reply);
    return failure ? measurement_of(*failure) : std::get<Measurement>(reply);
}

// CBOR, because a path or an argument need not be UTF-8.
std::string encode(const Request& request) {
    const auto tagged = [](const auto& one) {
        Json json = json_of(one);
        json["request"] = one.name;
        json["protocol"] = protocol_version;
        return json;
    };
    std::string bytes;
    Json::to_cbor(std::visit(tagged, request), bytes);
    return bytes;
}

Request decode_request(const std::string& bytes) {
    const nlohmann::json json = nlohmann::json::from_cbor(bytes);
    const JsonReader root{json};
    if (const int version = root["protocol"].as<int>(); version != protocol_version) {
        throw UserError(
            "this build has version {} of the workers' protocol, and was asked in version {}",
            protocol_version, version);
    }
    return read_request(root);
}

}  // namespace coppice::bench
