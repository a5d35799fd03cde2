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

constexpr std::string_view reply_mark = "\n@coppice-reply ";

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
    if (root["protocol"].as<int>() > protocol_version &&
        root["request"].as<std::string>() != Describe::name) {
        root["protocol"].refuse(fmt::format("a version up to {}", protocol_version));
    }
    return read_request(root);
}

std::string encode(const Reply& reply) {
    const char* const key = std::holds_alternative<Failure>(reply) ? "failure" : "reply";
    const Json json{{key, std::visit([](const auto& one) { return json_of(one); }, reply)}};
    return fmt::format("{}{}\n", reply_mark, dump(json));
}

std::optional<Reply> find_reply(std::string_view output, const Request& request) {
    const std::size_t mark = output.rfind(reply_mark);
    if (mark == std::string_view::npos) return std::nullopt;
    output.remove_prefix(mark + reply_mark.size());
    const auto json = nlohmann::json::parse(output.substr(0, output.find('\n')), nullptr, false);
    if (json.is_discarded()) return std::nullopt;

    const JsonReader root{json};
    if (json.contains("failure")) return root["failure"].as<Failure>();
    const auto read = [&]<class Kind>(const Kind& /*request*/) -> Reply {
        return root["reply"].as<typename Kind::Reply>();
    };
    return std::visit(read, request);
}

}  // namespace coppice::bench
