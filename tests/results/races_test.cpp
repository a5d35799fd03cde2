// Builds in one run, other metrics than time, and stopping by precision.
#include "noise.hpp"
#include "synthetic.hpp"

#include <iostream>

namespace coppice::results::synthetic {
namespace {

using ::testing::HasSubstr, ::testing::Not;
using State = Precision::State;

Method in_old_build() {
    Method method = sequential("plain");
    method.set(build_setting, "old");
    return method;
}

Results empty_race(std::optional<double> precision = std::nullopt) {
    Results run = empty_run();
    run.manifest.other_builds = {{{"old", {.fingerprint = "01d"}}}};
    if (precision) run.manifest.stopping_rule = {precision, 60, "time"};
    return run;
}

// The machine's speed changes by far more between heats than within one.
struct Machinery {
    Noise noise;
    double (Noise::*within_heat)() = &Noise::jitter;

    // This build takes `costs[i]` times as long as the old one on instance i.
    void add_rounds(Results& run, const std::vector<double>& costs, int rounds) {
        const int done = run.records.empty() ? 0 : run.records.back().round;
        for (int round = done + 1; round <= done + rounds; ++round) {
            for (int i = 0; i < std::ssize(costs); ++i) {
                const double seconds = 1e-3 * (i + 1) * std::exp(0.3 * noise.normal());
                run.records.push_back(
                    record(in_old_build(), i, seconds * (noise.*within_heat)(), round));
                run.records.push_back(record(sequential("plain"), i,
                                             seconds * costs[i] * (noise.*within_heat)(), round));
            }
        }
    }

    Results race(const std::vector<double>& costs, int rounds) {
        Results run = empty_race();
        add_rounds(run, costs, rounds);
        return run;
    }

    // As the runner does, with no end to the budget.
    Analysis race_to(double precision, const std::vector<double>& costs) {
        Results run = empty_race(precision);
        for (int rounds = 3;;) {
            add_rounds(run, costs, rounds);
            Analysis analysis = analyse(run);
            rounds = analysis.cases.at(0).precision.at(0).rounds_to_add();
            if (rounds == 0) return analysis;
        }
    }
};

const Comparison& only_comparison(const Analysis& analysis) {
    return analysis.cases.at(0).groups.at(0).comparisons.at(0);
}

TEST(Race, PairsEachRoundSoThatTheMachinesSpeedCancels) {
    const Results run = Machinery().race(std::vector(8, 1.05), 30);
    const Analysis analysis = analyse(run);
    EXPECT_EQ(analysis.axis, build_axis);
    const Comparison& comparison = only_comparison(analysis);
    EXPECT_EQ(comparison.baseline->method.build(), "old");
    EXPECT_NEAR(*comparison.speedup, 1 / 1.05, 0.015);
    EXPECT_EQ(comparison.verdict(), Verdict::slower);
    EXPECT_THAT(compare(run), HasSubstr("Against old, this build is slower for plain (time +"));
}

TEST(Race, OnlyItsOwnBuildIsComparedWithAnotherRun) {
    const Results run = Machinery().race({2, 2, 2}, 5);
    const Gated changes = gate_of(run, run, 0.03);
    ASSERT_EQ(changes.rows.size(), 1);
    EXPECT_DOUBLE_EQ(*changes.rows[0].slowdown, 1);
}

TEST(Race, RoundsThatOneRunAddedAreNotOwedByAnother) {
    Results longer = Machinery().race({1, 1}, 9);
    const Results shorter = Machinery().race({1, 1}, 5);
    EXPECT_TRUE(gate_of(longer, shorter, 0.03).has_regression());
    longer.manifest.stopping_rule = {0.02, 60, "time"};
    EXPECT_FALSE(gate_of(longer, shorter, 0.03).has_regression());
    EXPECT_TRUE(gate_of(longer, Machinery().race({1, 1}, 2), 0.03).has_regression());
}

TEST(Race, SimulationOfTheGate) {
    constexpr int trials = 200;
    Machinery machinery{.within_heat = &Noise::skewed};
    const auto outcomes = [&](double cost, double tolerance) {
        std::pair<int, int> failed_and_cleared;
        for (int trial = 0; trial < trials; ++trial) {
            const Gated changes = gate_of(machinery.race(std::vector(5, cost), 30), tolerance);
            failed_and_cleared.first += changes.has_regression();
            failed_and_cleared.second += changes.rows.at(0).is_within_tolerance;
        }
        std::cout << "cost " << cost << " at " << tolerance << ": " << failed_and_cleared.first
                  << " fail and " << failed_and_cleared.second << " pass --strict, of " << trials
                  << '\n';
        return failed_and_cleared;
    };
    const auto [false_alarms, false_passes] = outcomes(1.03, 0.03);
    EXPECT_LE(false_alarms, 0.05 * trials);
    EXPECT_LE(false_passes, 0.05 * trials);
    EXPECT_GE(outcomes(1.10, 0.03).first, 0.95 * trials);
    EXPECT_GE(outcomes(1, 0.05).second, 0.8 * trials);
}

// The mean slowdown is 3.3%, although nine instances in ten have not changed.
TEST(Race, SimulationOfStrictWhereOneInstanceInTenIsSlower) {
    constexpr int trials = 400;
    const auto passes = [](const std::vector<double>& costs, int rounds, double (Noise::*noise)()) {
        Machinery machinery{.within_heat = noise};
        int cleared = 0;
        for (int trial = 0; trial < trials; ++trial)
            cleared += gate_of(machinery.race(costs, rounds), 0.03).rows.at(0).is_within_tolerance;
        std::cout << "last cost " << costs.back() << ", " << rounds << " rounds: " << cleared
                  << " of " << trials << " pass --strict\n";
        return cleared;
    };
    std::vector<double> costs(10, 1);
    EXPECT_GE(passes(costs, 12, &Noise::jitter), 0.95 * trials);
    for (const double last : {1.38, std::pow(1.03, 10)}) {
        costs.back() = last;
        for (const int rounds : {1, 3, 12}) {
            EXPECT_LE(passes(costs, rounds, &Noise::jitter), 0.05 * trials);
            EXPECT_LE(passes(costs, rounds, &Noise::skewed), 0.05 * trials);
        }
    }
}

TEST(Race, ARowThatFailsTheGateIsSlowerInItsTable) {
    const Analysis analysis =
        analyse(Machinery().race(std::vector(8, 1.02), 300), {.tolerance = 0.01});
    EXPECT_TRUE(analysis.gate->has_regression());
    EXPECT_EQ(only_comparison(analysis).verdict(), Verdict::slower);
}

TEST(Precision, DoesNotDependOnWhereTheIntervalLies) {
    const auto rounds_for = [](double cost) {
        return Machinery()
            .race_to(0.02, std::vector(5, cost))
            .cases.at(0)
            .precision.at(0)
            .point->rounds;
    };
    EXPECT_EQ(rounds_for(1), rounds_for(1.02));
    EXPECT_EQ(rounds_for(1), rounds_for(3));
}

TEST(Precision, GivesUpWhereTheInstancesDifferAndSaysSo) {
    const Analysis analysis = Machinery().race_to(0.05, {1, 1.5, 2, 3, 4, 6});
    EXPECT_EQ(analysis.cases.at(0).precision.at(0).state, State::needs_instances);
    EXPECT_THAT(all_formats().front().of_analysis(analysis),
                HasSubstr("add instances, not rounds"));
}

struct Stopping {
    int instances;
    double precision;
    bool has_hold_ups;
};

class PrecisionSimulation : public ::testing::TestWithParam<Stopping> {};

TEST_P(PrecisionSimulation, KeepsCoverageAndFalseVerdicts) {
    constexpr int trials = 1000;
    const auto [instances, precision, has_hold_ups] = GetParam();
    Machinery machinery{.within_heat = has_hold_ups ? &Noise::skewed : &Noise::jitter};
    int covered = 0;
    int verdicts = 0;
    int reached = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const Analysis analysis = machinery.race_to(precision, std::vector(instances, 1.0));
        const Comparison& comparison = only_comparison(analysis);
        const Interval range = comparison.interval.value();
        covered += range.low <= 1 && 1 <= range.high;
        verdicts += comparison.verdict() != Verdict::unclear;
        reached += std::sqrt(range.high / range.low) <= 1 + precision;
    }
    std::cout << "of " << trials << ": " << covered << " cover, " << verdicts << " false verdicts, "
              << reached << " reach the precision\n";
    EXPECT_GE(covered, 0.93 * trials);
    EXPECT_LE(verdicts, 0.05 * trials);
    EXPECT_GE(reached, 0.95 * trials);
}

INSTANTIATE_TEST_SUITE_P(Sizes, PrecisionSimulation,
                         ::testing::Values(Stopping{1, 0.05, false}, Stopping{1, 0.03, false},
                                           Stopping{1, 0.15, true}, Stopping{3, 0.06, false},
                                           Stopping{5, 0.04, true}, Stopping{20, 0.02, true}));

Results counted_race(std::uint64_t old_count, std::uint64_t new_count) {
    Results run = Machinery().race({1}, 1);
    run.manifest.instruction_counter = "valgrind";
    run.records[0].instructions = old_count;
    run.records[1].instructions = new_count;
    return run;
}

TEST(Metrics, OneExactCountDecidesTheGate) {
    const auto gate = [](std::uint64_t count) {
        return gate_of(counted_race(100'000, count), 0.01, instructions_metric);
    };
    EXPECT_TRUE(gate(101'100).has_regression());
    EXPECT_FALSE(gate(100'900).has_regression());
    EXPECT_TRUE(gate(100'900).undecided().empty());
}

TEST(Metrics, NodesThatNeedNotRepeatAreTestedLikeTimes) {
    Results run = Machinery().race({1}, 1);
    run.records[1].nodes = 1100;
    EXPECT_TRUE(gate_of(run, 0.01, nodes_metric).has_regression());
    for (Record& one : run.records) one.nodes_repeat = false;
    EXPECT_EQ(gate_of(run, 0.01, nodes_metric).undecided().size(), 1);
}

TEST(Metrics, TheVerdictAndItsWordsFollowTheMetric) {
    Results run = empty_run();
    add(run, sequential("plain"), around(2, 10));
    add(run, sequential("table"), around(1, 10, 1));
    for (Record& one : run.records)
        one.peak_memory_bytes = one.method.strategy == "table" ? 4 << 20 : 1 << 20;
    const AnalysisOptions by_memory{.metric = &find_named("metric", "memory", all_metrics)};
    EXPECT_EQ(only_comparison(analyse(run)).verdict(), Verdict::faster);
    EXPECT_DOUBLE_EQ(*only_comparison(analyse(run, by_memory)).speedup, 0.25);
    EXPECT_THAT(compare(run, by_memory),
                AllOf(HasSubstr("4.00 MiB"), HasSubstr("worse"), Not(HasSubstr("speed")),
                      Not(HasSubstr("per node"))));
}

}  // namespace
}  // namespace coppice::results::synthetic
