#include "rounds.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <random>
#include <stdexcept>
#include <thread>

namespace coppice::yardsticks {
namespace {

struct Entry {
    std::string tree;
    Contender* contender;
    std::uint64_t count = 0;
};

using Entries = std::map<std::string, Entry>;  // by the benchmark's name

class Timekeeper final : public benchmark::BenchmarkReporter {
public:
    explicit Timekeeper(Entries& entries) : entries_(entries) {}

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        const std::string& name = runs.front().run_name.function_name;
        const double seconds = runs.front().real_accumulated_time / runs.front().iterations;
        Contender& contender = *entries_.at(name).contender;
        contender.seconds.push_back(seconds);
        contender.cpu_seconds.push_back(runs.front().cpu_accumulated_time /
                                        runs.front().iterations);
        fmt::print(stderr, "{:12.6g} s  {}\n", seconds, name);
    }

private:
    Entries& entries_;
};

void register_entry(const std::string& name, Entry& entry, Group::Length length) {
    auto* timed = benchmark::RegisterBenchmark(name.c_str(), [&entry](benchmark::State& state) {
        // The last contender's idle threads spin for a while, OpenMP's longest.
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        for ([[maybe_unused]] auto iteration : state) entry.count = entry.contender->count();
    });
    timed->UseRealTime()->MeasureProcessCPUTime()->Repetitions(1);
    length == Group::Length::microseconds ? timed->MinTime(0.01) : timed->Iterations(1);
}

void check_counts(const Entries& entries) {
    std::map<std::string, std::uint64_t> counts;
    for (const auto& [name, entry] : entries) {
        const std::uint64_t expected = counts.try_emplace(entry.tree, entry.count).first->second;
        if (entry.count == expected) continue;
        throw std::runtime_error(
            fmt::format("{} counted {}, and another contender {}", name, entry.count, expected));
    }
}

}  // namespace

void run_rounds(Groups& groups, int rounds) {
    Entries entries;
    std::mt19937_64 random(1);
    for (int round = 1; round <= rounds; ++round) {
        for (auto& [tree, group] : groups) {
            if (group.length == Group::Length::ten_seconds && round > 2 && round % 2 == 1) continue;
            std::vector<std::string> names;
            for (auto& [name, contender] : group.contenders) {
                names.push_back(fmt::format("{}/{}/round {}", tree, name, round));
                entries.emplace(names.back(), Entry{tree, &contender});
            }
            std::shuffle(names.begin(), names.end(), random);
            for (const std::string& name : names) register_entry(name, entries[name], group.length);
        }
    }
    if (entries.empty()) return;
    Timekeeper timekeeper(entries);
    benchmark::RunSpecifiedBenchmarks(&timekeeper, "all");
    benchmark::ClearRegisteredBenchmarks();
    check_counts(entries);
}

}  // namespace coppice::yardsticks
