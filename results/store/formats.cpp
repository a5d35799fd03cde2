#include <coppice/results/limits.hpp>
#include <coppice/results/store/formats.hpp>
#include <coppice/results/store/json.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace coppice::results {
namespace {

using std::string;
using std::uint64_t;

JsonOut json_of(const Case& spec) {
    return {{"name", spec.name},         {"kernel", spec.kernel},         {"goal", spec.goal},
            {"baseline", spec.baseline}, {"strategies", spec.strategies}, {"swept", spec.swept},
            {"rounds", spec.rounds}};
}

Case case_of(const Field& spec) {
    return {.name = spec["name"].as<string>(),
            .kernel = spec["kernel"].as<string>(),
            .goal = spec["goal"].as<string>(),
            .baseline = spec["baseline"].as<string>(),
            .strategies = spec["strategies"].list<string>(),
            .swept = spec["swept"].list<string>(),
            .rounds = spec["rounds"].as<int>()};
}

JsonOut json_of(const Shard& shard) {
    const Machine& machine = shard.machine;
    return {{"index", shard.index},
            {"started", shard.started},
            {"planned", shard.planned},
            {"machine",
             {{"cpu", machine.cpu},
              {"usable_cores", machine.usable_cores},
              {"memory_bytes", machine.memory_bytes},
              {"system", machine.system},
              {"governor", or_null(machine.governor)},
              {"load", or_null(machine.load)}}}};
}

Shard shard_of(const Field& shard) {
    const Field machine = shard["machine"];
    return {.index = shard["index"].as<int>(),
            .machine = {.cpu = machine["cpu"].as<string>(),
                        .usable_cores = machine["usable_cores"].as<int>(),
                        .memory_bytes = machine["memory_bytes"].as<uint64_t>(),
                        .system = machine["system"].as<string>(),
                        .governor = machine["governor"].optional<string>(),
                        .load = machine["load"].optional<double>()},
            .started = shard["started"].as<string>(),
            .planned = shard["planned"].as<uint64_t>()};
}

JsonOut json_of(const Build& build) {
    return {{"version", build.version},     {"commit", build.commit},
            {"compiler", build.compiler},   {"flags", build.flags},
            {"optimised", build.optimised}, {"fingerprint", build.fingerprint}};
}

Build build_of(const Field& build) {
    return {.version = build["version"].as<string>(),
            .commit = build["commit"].as<string>(),
            .compiler = build["compiler"].as<string>(),
            .flags = build["flags"].as<string>(),
            .optimised = build["optimised"].as<bool>(),
            .fingerprint = build["fingerprint"].as<string>()};
}

JsonOut json_of(const DepthProfile& depths) {
    return {{"strategy", depths.strategy}, {"complete", depths.complete}, {"nodes", depths.nodes}};
}

JsonOut json_of(const Timeline& timeline) {
    JsonOut object;
    add_method(object, timeline.method);
    object["seconds"] = timeline.seconds;
    object["complete"] = timeline.complete;
    JsonOut& spans = object["spans"] = JsonOut::array();
    for (const BusySpan& span : timeline.spans) {
        spans.push_back({{"worker", span.worker},
                         {"start", span.start},
                         {"end", span.end},
                         {"from", or_null(span.from)}});
    }
    return object;
}

Timeline timeline_of(const Field& object) {
    Timeline timeline{.method = method_of(object),
                      .seconds = object["seconds"].as<double>(),
                      .complete = object["complete"].as<bool>()};
    for (const Field& span : object["spans"].items()) {
        timeline.spans.push_back({.worker = span["worker"].as<int>(),
                                  .start = span["start"].as<double>(),
                                  .end = span["end"].as<double>(),
                                  .from = span["from"].optional<int>()});
    }
    return timeline;
}

template <std::regular T>
JsonOut list_of(const std::vector<T>& values) {
    JsonOut list = JsonOut::array();
    for (const T& value : values) list.push_back(json_of(value));
    return list;
}

void check_format(const Field& format) {
    const auto version = format.as<uint64_t>();
    if (version == 0) format.refuse("a format version from 1");
    if (version > format_version) {
        throw NewerFormat(fmt::format(
            "this run has format {}, and this Coppice reads up to format {}; use a newer Coppice",
            version, format_version));
    }
}

std::vector<Shard> shards_of(const Field& list, int shard_count) {
    std::vector<Shard> shards;
    std::set<int> seen;
    for (const Field& item : list.items()) {
        const int index = shards.emplace_back(shard_of(item)).index;
        if (index < 1 || index > shard_count || !seen.insert(index).second) {
            item["index"].refuse(fmt::format("a new shard number from 1 to {}", shard_count));
        }
    }
    if (shards.empty()) list.refuse("at least one shard");
    return shards;
}

string instance_name_of(const Field& name) {
    if (!is_instance_name(name.as<string>())) name.refuse("a name of letters, digits and .-_");
    return name.as<string>();
}

}  // namespace

bool is_instance_name(std::string_view name) {
    const auto is_allowed = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '.' || c == '-' || c == '_';
    };
    return !name.empty() && name != "." && name != ".." && std::ranges::all_of(name, is_allowed);
}

string to_json_line(const Calibration& calibration) {
    return dump({{"shard", calibration.shard},
                 {"unix_time", calibration.unix_time},
                 {"seconds", calibration.seconds},
                 {"other_load", or_null(calibration.other_load)}});
}

Calibration parse_calibration(std::string_view line) {
    const nlohmann::json document = parse_json(line);
    const Field root(document);
    return {.shard = root["shard"].as<int>(),
            .unix_time = root["unix_time"].as<double>(),
            .seconds = root["seconds"].as<double>(),
            .other_load = root["other_load"].optional<double>()};
}

string to_json(const Manifest& manifest) {
    const JsonOut root = {{"format", format_version},
                          {"name", manifest.name},
                          {"command", manifest.command},
                          {"suite", manifest.suite},
                          {"suite_fingerprint", manifest.suite_fingerprint},
                          {"build", json_of(manifest.build)},
                          {"shard_count", manifest.shard_count},
                          {"shards", list_of(manifest.shards)},
                          {"cases", list_of(manifest.cases)}};
    return dump(root, 2) + '\n';
}

Manifest parse_manifest(std::string_view text) {
    const nlohmann::json document = parse_json(text);
    const Field root(document);
    check_format(root["format"]);
    Manifest manifest{.name = root["name"].as<string>(),
                      .suite = root["suite"].as<string>(),
                      .suite_fingerprint = root["suite_fingerprint"].as<string>(),
                      .command = root["command"].as<string>(),
                      .build = build_of(root["build"]),
                      .shard_count = root["shard_count"].as<int>()};
    if (manifest.shard_count > max_shards) {
        root["shard_count"].refuse(fmt::format("at most {} shards", max_shards));
    }
    manifest.shards = shards_of(root["shards"], manifest.shard_count);
    for (const Field& spec : root["cases"].items()) manifest.cases.push_back(case_of(spec));
    return manifest;
}

string to_json(const StoredInstance& instance) {
    const Reference& reference = instance.reference;
    const JsonOut root = {{"name", instance.name},
                          {"case", instance.case_name},
                          {"kernel", instance.kernel},
                          {"family", or_null(instance.family)},
                          {"parameters", json_of(instance.parameters)},
                          {"seed", or_null(instance.seed)},
                          {"index", or_null(instance.index)},
                          {"reference",
                           {{"strategy", reference.strategy},
                            {"status", name_of(reference.status)},
                            {"solutions", or_null(reference.solutions)},
                            {"answer", or_null(reference.answer)},
                            {"objective", or_null(reference.objective)}}}};
    return dump(root, 2) + '\n';
}

StoredInstance parse_instance(std::string_view text) {
    const nlohmann::json document = parse_json(text);
    const Field root(document);
    const Field reference = root["reference"];
    return {.name = instance_name_of(root["name"]),
            .case_name = root["case"].as<string>(),
            .kernel = root["kernel"].as<string>(),
            .family = root["family"].optional<string>(),
            .parameters = root["parameters"].as<Parameters>(),
            .seed = root["seed"].optional<uint64_t>(),
            .index = root["index"].optional<uint64_t>(),
            .reference = {.strategy = reference["strategy"].as<string>(),
                          .status = reference["status"].as<Status>(),
                          .solutions = reference["solutions"].optional<uint64_t>(),
                          .answer = reference["answer"].optional<string>(),
                          .objective = reference["objective"].optional<std::int64_t>()}};
}

string to_json(const Profile& profile) {
    const JsonOut root = {{"case", profile.case_name},
                          {"instance", profile.instance},
                          {"depths", list_of(profile.depths)},
                          {"timelines", list_of(profile.timelines)}};
    return dump(root) + '\n';
}

Profile parse_profile(std::string_view text) {
    const nlohmann::json document = parse_json(text);
    const Field root(document);
    Profile profile{.case_name = root["case"].as<string>(),
                    .instance = instance_name_of(root["instance"])};
    for (const Field& depths : root["depths"].items()) {
        profile.depths.push_back({.strategy = depths["strategy"].as<string>(),
                                  .nodes = depths["nodes"].list<uint64_t>(),
                                  .complete = depths["complete"].as<bool>()});
    }
    for (const Field& item : root["timelines"].items()) {
        profile.timelines.push_back(timeline_of(item));
    }
    return profile;
}

}  // namespace coppice::results
