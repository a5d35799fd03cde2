#include <coppice/results/export.hpp>
#include <coppice/results/statistics/study.hpp>
#include <coppice/results/tables/csv.hpp>
#include <coppice/results/tables/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace coppice::results {
namespace {

// A bound has a column of its own, so that no average of `seconds` takes one in by mistake.
JsonOut csv_fields(const Record& record, const std::set<std::string>& parameters) {
    JsonOut row = json_of(record);
    const Outcome outcome = outcome_of(record.status);
    if (outcome != Outcome::solved) row["seconds"] = row["cpu_seconds"] = nullptr;
    row["stopped_after_seconds"] =
        outcome == Outcome::stopped ? or_null(record.seconds) : JsonOut();
    JsonOut values = row["parameters"];
    for (const std::string& name : parameters) row["parameter_" + name] = values[name];
    return row;
}

std::string benchmark_name(const Key& key) {
    const Method& method = key.method;
    std::string name =
        fmt::format("{}/{}/{}/{}", key.case_name, key.instance, method.strategy, method.engine);
    if (method.threads) name += fmt::format("/threads:{}", *method.threads);
    if (method.depth) name += fmt::format("/depth:{}", *method.depth);
    if (method.ranks) name += fmt::format("/ranks:{}", *method.ranks);
    return printable(name);
}

JsonOut benchmark_of(const Record& record, std::size_t repetition, std::size_t repetitions) {
    const std::string name = benchmark_name(record.key);
    // compare.py takes the logarithm of every CPU time, and a short outside program may show none.
    const double cpu_seconds = record.cpu_seconds > 0 ? *record.cpu_seconds : *record.seconds;
    JsonOut benchmark = {{"name", name},
                         {"run_name", name},
                         {"run_type", "iteration"},
                         {"repetitions", repetitions},
                         {"repetition_index", repetition},
                         {"threads", workers_of(record.key.method)},
                         {"iterations", record.iterations.value_or(1)},
                         {"real_time", *record.seconds * 1e9},
                         {"cpu_time", cpu_seconds * 1e9},
                         {"time_unit", "ns"}};
    if (record.nodes) benchmark["nodes"] = *record.nodes;
    return benchmark;
}

JsonOut context_of(const Manifest& manifest) {
    const Shard shard = manifest.shards.empty() ? Shard() : manifest.shards.front();
    return {{"date", shard.started},
            {"executable", "coppice " + manifest.build.version},
            {"num_cpus", shard.machine.usable_cores},
            {"library_build_type", manifest.build.optimised ? "release" : "debug"}};
}

}  // namespace

std::string export_csv(const Run& run) {
    std::set<std::string> parameters;
    for (const Record& record : run.records) {
        for (const auto& [name, value] : record.parameters) parameters.insert(name);
    }
    std::string text = csv_header(csv_fields({}, parameters));
    for (const Record& record : run.records) text += csv_row(csv_fields(record, parameters));
    return text;
}

std::string export_gbench(const Run& run) {
    std::map<Key, std::vector<const Record*>> cells;
    for (const Record& record : run.records) {
        cells[{record.key.case_name, record.key.instance, record.key.method}].push_back(&record);
    }
    JsonOut benchmarks = JsonOut::array();
    for (auto& [key, rounds] : cells) {
        // The lucky rounds of a cell that later stopped or failed would flatter it.
        const bool is_sound = std::ranges::all_of(rounds, [](const Record* record) {
            return record->status == Status::complete && record->seconds > 0;
        });
        if (!is_sound) continue;
        std::ranges::sort(rounds, {}, [](const Record* record) { return record->key.round; });
        for (std::size_t i = 0; i < rounds.size(); ++i) {
            benchmarks.push_back(benchmark_of(*rounds[i], i, rounds.size()));
        }
    }
    JsonOut root = {{"context", context_of(run.manifest)}};
    root["benchmarks"] = std::move(benchmarks);
    return dump(root, 2) + '\n';
}

}  // namespace coppice::results
