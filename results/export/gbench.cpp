// The JSON that Google Benchmark's compare.py reads: a benchmark per cell, a repetition per round.
#include <coppice/base/json.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/results/export/exporters.hpp>

#include <algorithm>
#include <tuple>

namespace coppice::results {
namespace {

std::string benchmark_name(const Key& key) {
    const Method& method = key.method;
    std::string name = fmt::format("{}/{}/{}/{}", key.case_name, key.instance,
                                   describe_strategy(method), method.engine_name());
    for (const std::string_view setting : engine_settings) {
        const auto value = method.settings.find(std::string(setting));
        if (value != method.settings.end()) name += fmt::format("/{}:{}", setting, value->second);
    }
    return printable(name);
}

// As a benchmark's name reads, but with its numbers by value.
auto cell_order(const Key& key) {
    const Method& method = key.method;
    return std::tuple(key.case_name, key.instance, describe_strategy(method), method.engine_name(),
                      method.number("threads"), method.number("depth"), method.number("ranks"));
}

Json benchmark_of(const Record& record, std::size_t repetition, std::size_t repetitions) {
    const std::string name = benchmark_name(record);
    // compare.py takes the logarithm of every CPU time, and a short outside program may show none.
    const double cpu_seconds = record.cpu_seconds > 0 ? *record.cpu_seconds : *record.seconds;
    Json benchmark{{"name", name},
                   {"run_name", name},
                   {"run_type", "iteration"},
                   {"repetitions", repetitions},
                   {"repetition_index", repetition},
                   {"threads", record.method.workers()},
                   {"iterations", record.iterations.value_or(1)},
                   {"real_time", *record.seconds * 1e9},
                   {"cpu_time", cpu_seconds * 1e9},
                   {"time_unit", "ns"}};
    if (record.nodes) benchmark["nodes"] = *record.nodes;
    if (record.instructions) benchmark["instructions"] = *record.instructions;
    return benchmark;
}

Json context_of(const Manifest& manifest) {
    const Shard shard = manifest.shards.empty() ? Shard() : manifest.shards.front();
    return {{"date", shard.started},
            {"executable", "coppice " + manifest.build.version},
            {"num_cpus", shard.machine.usable_cores},
            {"library_build_type", manifest.build.optimised ? "release" : "debug"}};
}

}  // namespace

std::string to_gbench(const Run& run) {
    std::map<decltype(cell_order({})), Records> cells;
    for (const Record& record : run.records) cells[cell_order(record)].push_back(&record);
    Json root{{"context", context_of(run.manifest)}, {"benchmarks", Json::array()}};
    for (auto& [cell, rounds] : cells) {
        // The lucky rounds of a cell that later stopped or failed would flatter it.
        const bool is_sound = std::ranges::all_of(rounds, [](const Record* record) {
            return record->is_complete() && record->seconds > 0;
        });
        if (!is_sound) continue;
        std::ranges::sort(rounds, {}, &Record::round);
        for (std::size_t i = 0; i < rounds.size(); ++i) {
            root["benchmarks"].push_back(benchmark_of(*rounds[i], i, rounds.size()));
        }
    }
    return dump(root, 2) + '\n';
}

}  // namespace coppice::results
