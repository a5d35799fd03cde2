#include <coppice/bench/running/job.hpp>

#include <nlohmann/json.hpp>

namespace coppice::bench {
namespace {

using Json = nlohmann::json;

constexpr std::string_view reply_mark = "\n@coppice-reply ";

template <class Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

template <class Value>
void read(const Json& json, std::optional<Value>& into) {
    if (!json.is_null()) into = json.get<Value>();
}

void read(const Json& json, std::chrono::nanoseconds& into) {
    into = std::chrono::nanoseconds(json.get<std::int64_t>());
}

}  // namespace

Reply failure(results::Status status, std::string message) {
    return {.record = {.status = status, .message = std::move(message)}};
}

// CBOR, because a path or an argument need not be UTF-8.
std::string encode(const Job& job) {
    const Json json{{"errand", job.errand},
                    {"kernel", job.kernel},
                    {"instance", job.instance},
                    {"goal", job.goal},
                    {"strategy", job.method.strategy},
                    {"engine", job.method.engine},
                    {"threads", or_null(job.method.threads)},
                    {"depth", or_null(job.method.depth)},
                    {"ranks", or_null(job.method.ranks)},
                    {"time_limit", job.limits.time.count()},
                    {"node_limit", or_null(job.limits.nodes)},
                    {"memory_limit", or_null(job.limits.memory_bytes)},
                    {"min_time", job.min_time.count()},
                    {"command", job.command},
                    {"folder", job.folder.string()}};
    std::string bytes;
    Json::to_cbor(json, bytes);
    return bytes;
}

Job decode_job(const std::string& bytes) {
    const Json json = Json::from_cbor(bytes);
    Job job;
    json.at("errand").get_to(job.errand);
    json.at("kernel").get_to(job.kernel);
    json.at("instance").get_to(job.instance);
    json.at("goal").get_to(job.goal);
    json.at("strategy").get_to(job.method.strategy);
    json.at("engine").get_to(job.method.engine);
    read(json.at("threads"), job.method.threads);
    read(json.at("depth"), job.method.depth);
    read(json.at("ranks"), job.method.ranks);
    read(json.at("time_limit"), job.limits.time);
    read(json.at("node_limit"), job.limits.nodes);
    read(json.at("memory_limit"), job.limits.memory_bytes);
    read(json.at("min_time"), job.min_time);
    json.at("command").get_to(job.command);
    job.folder = json.at("folder").get<std::string>();
    return job;
}

std::string encode(const Reply& reply) {
    Json spans = Json::array();
    for (const results::BusySpan& span : reply.spans) {
        spans.push_back({span.worker, span.start, span.end, or_null(span.from)});
    }
    const Json json{{"record", to_json_line(reply.record)},
                    {"depths", reply.depths},
                    {"spans", spans},
                    {"other_answers", reply.other_answers}};
    return std::string(reply_mark) + json.dump(-1, ' ', false, Json::error_handler_t::replace) +
           '\n';
}

std::optional<Reply> find_reply(std::string_view output) {
    const std::size_t mark = output.rfind(reply_mark);
    if (mark == std::string_view::npos) return std::nullopt;
    output.remove_prefix(mark + reply_mark.size());
    const Json json = Json::parse(output.substr(0, output.find('\n')), nullptr, false);
    if (json.is_discarded()) return std::nullopt;

    Reply reply{results::parse_record(json.at("record").get<std::string>())};
    json.at("depths").get_to(reply.depths);
    json.at("other_answers").get_to(reply.other_answers);
    for (const Json& span : json.at("spans")) {
        reply.spans.push_back({span[0].get<int>(), span[1].get<double>(), span[2].get<double>()});
        read(span[3], reply.spans.back().from);
    }
    return reply;
}

}  // namespace coppice::bench
