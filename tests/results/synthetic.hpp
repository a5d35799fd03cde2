// Runs made up for tests, so that the truth behind every number is known.
#pragma once

#include <coppice/base/names.hpp>
#include <coppice/results/export/formats.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

namespace coppice::results::synthetic {

// Run is also a member of every GoogleTest fixture, which would hide ours.
using Results = Run;

inline Method sequential(const std::string& strategy) {
    return method_of(strategy, Engine::sequential);
}
inline Method steal(const std::string& strategy, int threads) {
    return method_of(strategy, Engine::steal, threads);
}
inline Method cutoff(const std::string& strategy, int threads, int depth) {
    return method_of(strategy, Engine::cutoff, threads, depth);
}
inline Method mpi(const std::string& strategy, int threads, int ranks) {
    return method_of(strategy, Engine::mpi, threads, 0, ranks);
}
inline Method program(const std::string& name) { return {name}; }

inline Method with_options(Method method, const Settings& options) {
    method.set_options(options);
    for (const auto& [name, value] : options) {
        if (value == "on" || value == "off") method.rules.push_back(name);
    }
    return method;
}

inline Manifest manifest(int shard = 1, int shard_count = 1) {
    const Machine machine{"Test CPU", 8, 16ULL << 30, "Linux 6.1.0 x86_64", "performance", 0.25};
    return {.name = "test",
            .suite = "[[case]]\nkernel = \"queens\"\n",
            .suite_fingerprint = "5eed",
            .command = "coppice run test.toml",
            .build = {"1.0.0", "abc1234", "g++ 12", "-O3", true, "f00d"},
            .cases = {{"case", "queens", Goal::count, "plain", {"plain"}, {}, 3}},
            .shard_count = shard_count,
            .shards = {{shard, machine, "2026-01-01T00:00:00Z", 0}}};
}

inline Record record(const Method& method, int instance, double seconds, int round = 1) {
    return {{"case", "i" + std::to_string(instance), method, round},
            {.kernel = "queens"},
            {.solutions = 92,
             .iterations = 10,
             .seconds = seconds,
             .cpu_seconds = seconds,
             .nodes = 1000,
             .nodes_repeat = true,
             .vouched_by = Voucher::strategy}};
}

inline Results empty_run() { return {.manifest = manifest()}; }

inline constexpr double time_limit = 100;

// One time an instance. A time at the limit is a search that was stopped there.
inline void add(Results& run, const Method& method, const std::vector<double>& times,
                int round = 1) {
    for (std::size_t i = 0; i < times.size(); ++i) {
        Record& added =
            run.records.emplace_back(record(method, static_cast<int>(i), times[i], round));
        if (times[i] >= time_limit) added.status = RecordStatus::time_limit;
    }
}

// Times near `seconds`, with up to 2% of noise that differs with `phase`.
inline std::vector<double> around(double seconds, int count, int phase = 0) {
    std::vector<double> times(count);
    for (int i = 0; i < count; ++i) times[i] = seconds * (1 + 0.02 * std::sin(7 * i + 2 * phase));
    return times;
}

inline const std::vector<std::string> awkward_names{"it's \"quoted\"",
                                                    "`touch ran` $(touch ran)",
                                                    "<script>alert(1)</script>",
                                                    "snake_case_x^2 @{y}",
                                                    "가지치기 전략",
                                                    "=1+1, 100%s | ''x\\",
                                                    "{{suite}} id=\"a\" url(#b)"};

// A swept case to which every kind of plot applies: each strategy is thrice as fast as the one
// before, and two threads are 1.8 times as fast as one.
inline Results rich_run(const std::string& name, const std::vector<std::string>& strategies) {
    Results run = empty_run();
    run.manifest.cases = {{name, "queens", Goal::count, strategies[0], strategies, {"n"}, 1}};
    Profile profile{name, "i0"};
    for (int rung = 0; rung < std::ssize(strategies); ++rung) {
        const std::string& strategy = strategies[rung];
        for (const Method& method :
             {sequential(strategy), steal(strategy, 1), steal(strategy, 2)}) {
            for (int i = 0; i < 15; ++i) {
                const int n = 9 + i / 5;
                const double work = std::pow(4, n) * (1 + i % 5) / std::pow(3, rung);
                const double noise = 1 + 0.02 * std::sin(run.records.size());
                Record one =
                    record(method, i, 1e-8 * work * noise / (method.workers() == 2 ? 1.8 : 1));
                one.case_name = name;
                one.parameters = {{"n", std::to_string(n)}};
                one.nodes = static_cast<std::uint64_t>(work);
                run.records.push_back(one);
            }
        }
        profile.depths.push_back({strategy, {1, 9, 56, 900U >> rung, 4000U >> rung, 92}, rung > 0});
        profile.depths.back().tree = std::vector{
            TreeColumn{{1, 0, 0, 0}}, TreeColumn{{4000U >> rung, 1, 5, 9000U >> rung, 5}},
            TreeColumn{{900, 1, 4, 2000}}};
    }
    profile.timelines = {
        {steal(strategies[0], 2), 0.01, true, {{0, 0, 0.008}, {1, 0.001, 0.01, 0}}}};
    run.profiles = {profile};
    return run;
}

// What the commands print.
inline std::string compare(const Results& run, const AnalysisOptions& options = {},
                           std::string_view format = "text") {
    return find_named("format", format, all_formats()).of_analysis(analyse(run, options));
}

inline std::string compare_runs(const Results& before, const Results& after,
                                std::optional<double> tolerance, std::string_view format) {
    return find_named("format", format, all_formats())
        .of_analysis(analyse_two(before, after, {.tolerance = tolerance}));
}

// The gate points into the rest of the analysis.
struct Gated : Gate {
    explicit Gated(const Analysis& analysis)
        : Gate(analysis.gate.value()), results(analysis.results) {}
    Cases results;
};

inline Gated gate_of(const Results& before, const Results& after, std::optional<double> tolerance) {
    return Gated(analyse_two(before, after, {.tolerance = tolerance}));
}

inline Gated gate_of(const Results& race, double tolerance, const Metric& metric = time_metric) {
    return Gated(analyse(race, {.metric = &metric, .tolerance = tolerance, .is_strict = true}));
}

inline std::string exported(const Results& run, std::string_view format) {
    return find_named("format", format, all_record_formats()).of_run(run);
}

// What the action throws as bad input.
inline std::string refusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "(nothing was refused)";
}

inline bool is_installed(const std::string& probe) {
    return std::system((probe + " >/dev/null 2>&1").c_str()) == 0;
}

}  // namespace coppice::results::synthetic
