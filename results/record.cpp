#include <coppice/results/record.hpp>
#include <coppice/results/store/json.hpp>

namespace coppice::results {

std::string_view name_of(Status status) {
    switch (status) {
        case Status::complete: return "complete";
        case Status::time_limit: return "time-limit";
        case Status::node_limit: return "node-limit";
        case Status::memory_limit: return "memory-limit";
        case Status::crash: return "crash";
        case Status::wrong_answer: break;
    }
    return "wrong-answer";
}

JsonOut json_of(const Record& record) {
    JsonOut line;
    line["case"] = record.key.case_name;
    line["instance"] = record.key.instance;
    add_method(line, record.key.method);
    line["round"] = record.key.round;
    line["kernel"] = record.kernel;
    line["family"] = or_null(record.family);
    line["parameters"] = json_of(record.parameters);
    line["goal"] = record.goal;
    line["status"] = name_of(record.status);
    line["solutions"] = or_null(record.solutions);
    line["answer"] = or_null(record.answer);
    line["objective"] = or_null(record.objective);
    line["verified"] = record.verified;
    line["iterations"] = or_null(record.iterations);
    line["seconds"] = or_null(record.seconds);
    line["cpu_seconds"] = or_null(record.cpu_seconds);
    line["nodes"] = or_null(record.nodes);
    line["tasks"] = or_null(record.tasks);
    line["threads_used"] = or_null(record.threads_used);
    line["peak_memory_bytes"] = or_null(record.peak_memory_bytes);
    line["message"] = or_null(record.message);
    return line;
}

std::string to_json_line(const Record& record) { return dump(json_of(record)); }

Record parse_record(std::string_view line) {
    using std::string, std::uint64_t;
    const nlohmann::json document = parse_json(line);
    const Field root(document);
    return {.key = {.case_name = root["case"].as<string>(),
                    .instance = root["instance"].as<string>(),
                    .method = method_of(root),
                    .round = root["round"].as<int>()},
            .kernel = root["kernel"].as<string>(),
            .family = root["family"].optional<string>(),
            .parameters = root["parameters"].as<Parameters>(),
            .goal = root["goal"].as<string>(),
            .status = root["status"].as<Status>(),
            .solutions = root["solutions"].optional<uint64_t>(),
            .answer = root["answer"].optional<string>(),
            .objective = root["objective"].optional<std::int64_t>(),
            .verified = root["verified"].as<bool>(),
            .iterations = root["iterations"].optional<uint64_t>(),
            .seconds = root["seconds"].optional<double>(),
            .cpu_seconds = root["cpu_seconds"].optional<double>(),
            .nodes = root["nodes"].optional<uint64_t>(),
            .tasks = root["tasks"].optional<uint64_t>(),
            .threads_used = root["threads_used"].optional<int>(),
            .peak_memory_bytes = root["peak_memory_bytes"].optional<uint64_t>(),
            .message = root["message"].optional<string>()};
}

}  // namespace coppice::results
