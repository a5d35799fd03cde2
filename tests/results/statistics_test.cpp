#include <coppice/results/analysis/groups.hpp>

#include "noise.hpp"
#include "synthetic.hpp"

#include <iostream>

namespace coppice::results::synthetic {
namespace {

using ::testing::DoubleEq;
using ::testing::ElementsAre;

constexpr double stop = time_limit;

// Each time is taken for the median of so many rounds.
Series timed_series(const std::vector<double>& times, int rounds = 1) {
    Series series;
    for (const double seconds : times) {
        Sample sample{seconds == stop ? Outcome::stopped : Outcome::solved};
        sample.values[time_metric] = seconds;
        Cell& cell = series.cells[std::to_string(series.cells.size())];
        cell.overall = sample;
        for (int round = 1; round <= rounds; ++round) cell.rounds[round] = sample;
    }
    return series;
}

Comparison race(const std::vector<double>& baseline, const std::vector<double>& candidate,
                int rounds = 1) {
    return compare_series(timed_series(baseline, rounds), timed_series(candidate, rounds),
                          time_metric);
}

// The numbers are SciPy 1.10's: ttest_rel(log(a), log(b)) and its confidence_interval(), and
// ttest_1samp(log(a / b), log(1.05)).
TEST(Inference, TheSignTestIsTheBinomialsTwoTails) {
    EXPECT_DOUBLE_EQ(sign_test_p_value(0, 0), 1);
    EXPECT_NEAR(sign_test_p_value(6, 0), 2.0 / 64, 1e-12);
    EXPECT_NEAR(sign_test_p_value(2, 8), 2.0 * (1 + 10 + 45) / 1024, 1e-12);
}

TEST(Statistics, MatchSciPy) {
    const Series a = timed_series({1.20, 0.85, 3.10, 12.5, 0.47, 2.25, 7.80});
    const Series b = timed_series({1.02, 0.91, 2.20, 8.10, 0.45, 1.60, 6.95});
    const Comparison seven = compare_series(a, b, time_metric);
    EXPECT_NEAR(*seven.speedup, 1.2163381473736345, 1e-12);
    EXPECT_NEAR(seven.interval->low, 1.0274189218624925, 1e-8);
    EXPECT_NEAR(seven.interval->high, 1.4399953682713427, 1e-8);
    EXPECT_NEAR(seven.p_value, 0.02960444560177134, 1e-12);
    EXPECT_NEAR(*seven.total_speedup, 1.3268959020254356, 1e-12);
    Series drifting = a;
    drifting.drift = 1.05;
    drifting.cells.begin()->second.sittings = {2};
    EXPECT_NEAR(compare_series(drifting, b, time_metric).p_value, 0.07702238273720487, 1e-12);

    const Comparison two = race({1.20, 0.85}, {1.02, 0.91});
    EXPECT_NEAR(two.interval->low, 0.2420337618179018, 1e-8);
    EXPECT_NEAR(two.interval->high, 4.540280209865415, 1e-8);
    EXPECT_NEAR(two.p_value, 0.7529723299703863, 1e-12);
}

// Of the 32 ways to sign five ranks, one sums to 15, and three to 13 or more.
TEST(Statistics, SignedRanksAreCountedExactly) {
    EXPECT_DOUBLE_EQ(signed_rank_p_value({1, 2, 3, 4, 5}), 1.0 / 32);
    EXPECT_DOUBLE_EQ(signed_rank_p_value({1, -2, 3, 4, 5}), 3.0 / 32);
    EXPECT_DOUBLE_EQ(signed_rank_p_value({0, 0, -1}), 1);
}

TEST(Statistics, HolmStepsDownAndKeepsTheOrder) {
    std::array p{0.01, 0.04, 0.03, 0.005, 0.9};
    holm({&p[0], &p[1], &p[2], &p[3], &p[4]});
    EXPECT_THAT(p,
                ElementsAre(DoubleEq(0.04), DoubleEq(0.09), DoubleEq(0.09), DoubleEq(0.025), 0.9));
}

constexpr int trials = 2000;

class Simulation : public ::testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Instances, Simulation, ::testing::Values(5, 20, 100));

TEST_P(Simulation, IdenticalCandidatesRarelyGetAVerdict) {
    Noise noise;
    int verdicts = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const auto truth = noise.instances(GetParam());
        const auto baseline = noise.timed(truth, 1);
        verdicts += race(baseline, noise.timed(truth, 1)).verdict() != Verdict::unclear;
    }
    std::cout << verdicts << " false verdicts in " << trials << '\n';
    EXPECT_LE(verdicts, trials * 0.065);
}

TEST_P(Simulation, IntervalsCoverTheTruth) {
    Noise noise;
    int covered = 0;
    for (int trial = 0; trial < trials; ++trial) {
        auto truth = noise.instances(GetParam());
        const auto baseline = noise.timed(truth, 1);
        // The candidate suits some instances better than others.
        for (double& time : truth) time *= std::exp(0.3 * noise.normal());
        const Interval interval = *race(baseline, noise.timed(truth, 1.5)).interval;
        covered += interval.low <= 1.5 && 1.5 <= interval.high;
    }
    std::cout << covered << " covered in " << trials << '\n';
    EXPECT_GE(covered, trials * 0.93);
}

using Draw = std::function<double(Noise&)>;

double median_of_draws(Noise& noise, int rounds, const Draw& draw) {
    std::vector<double> factors(rounds);
    for (double& factor : factors) factor = draw(noise);
    return median(factors);
}

// With one kind of noise on both sides the log ratio is symmetric, which is the easiest case for t.
// Here the candidate has plain jitter, and the baseline a noise whose geometric mean is made 1.
struct Errors {
    double verdicts = 0;  // shares of the trials
    double intervals = 0;
};

Errors errors_under(int instances, int rounds, const Draw& draw, int count = trials) {
    Noise noise;
    GeometricMean bias;
    for (int i = 0; i < 50 * count; ++i) bias.add(median_of_draws(noise, rounds, draw));
    int verdicts = 0;
    int missed = 0;
    for (int trial = 0; trial < count; ++trial) {
        auto baseline = noise.instances(instances);
        auto candidate = baseline;
        for (double& time : baseline) time *= median_of_draws(noise, rounds, draw) / *bias.value();
        for (double& time : candidate) time *= std::exp(0.05 * noise.normal());
        const Comparison comparison = race(baseline, candidate, rounds);
        verdicts += comparison.verdict() != Verdict::unclear;
        missed += comparison.interval->low > 1 || comparison.interval->high < 1;
    }
    std::cout << verdicts << " false verdicts and " << missed << " misses in " << count << '\n';
    return {1.0 * verdicts / count, 1.0 * missed / count};
}

TEST_P(Simulation, OneSideMayBeFarNoisier) {
    const Errors errors =
        errors_under(GetParam(), 1, [](Noise& noise) { return std::exp(0.3 * noise.normal()); });
    EXPECT_LE(errors.verdicts, 0.05);
    EXPECT_LE(errors.intervals, 0.065);
}

TEST_P(Simulation, OneSideMayHaveSkewedDelays) {
    const Errors errors = errors_under(GetParam(), 1, &Noise::delayed);
    EXPECT_LE(errors.verdicts, 0.05);
    EXPECT_LE(errors.intervals, 0.065);
}

// The intervals miss their 95% here, and by far with one round: see docs/results.md.
TEST_P(Simulation, OneSideMayHaveLongHoldUps) {
    // This rate is so near its limit that fewer trials could not say on which side it lies.
    EXPECT_LE(errors_under(GetParam(), 1, &Noise::skewed, 400'000 / GetParam()).verdicts, 0.05);
    const Errors errors = errors_under(GetParam(), 3, &Noise::skewed);
    EXPECT_LE(errors.verdicts, 0.05);
    EXPECT_LE(errors.intervals, 0.09);
}

// Here the methods are equal before the hold-ups, not after them.
TEST_P(Simulation, HoldUpsDoNotMakeAnEqualMethodSlower) {
    for (const int rounds : {1, 3}) {
        Noise noise;
        int verdicts = 0;
        for (int trial = 0; trial < trials; ++trial) {
            auto baseline = noise.instances(GetParam());
            auto candidate = baseline;
            for (double& time : baseline) time *= median_of_draws(noise, rounds, &Noise::jitter);
            for (double& time : candidate) time *= median_of_draws(noise, rounds, &Noise::skewed);
            verdicts += race(baseline, candidate, rounds).verdict() != Verdict::unclear;
        }
        std::cout << verdicts << " false verdicts in " << trials << '\n';
        EXPECT_LE(verdicts, trials * 0.05);
    }
}

// The limit stops a third of the searches, and the methods suit different instances.
TEST_P(Simulation, StoppedSearchesGiveNoFalseVerdicts) {
    Noise noise;
    int verdicts = 0;
    for (int trial = 0; trial < trials; ++trial) {
        auto baseline = noise.instances(GetParam());
        auto candidate = baseline;
        for (double& time : baseline) time = std::min(stop, 4e5 * time * noise.jitter());
        for (double& time : candidate)
            time = std::min(stop, 4e5 * time * std::exp(0.5 * noise.normal()));
        verdicts += race(baseline, candidate, 3).verdict() != Verdict::unclear;
    }
    std::cout << verdicts << " false verdicts in " << trials << '\n';
    EXPECT_LE(verdicts, trials * 0.05);
}

// How often 20 instances show a true 10%, with each timing scaled by a draw of the noise.
int found_in_trials(int rounds, const Draw& draw) {
    Noise noise;
    const auto timed = [&](std::vector<double> times, double speedup) {
        for (double& time : times) time *= median_of_draws(noise, rounds, draw) / speedup;
        return times;
    };
    int found = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const auto truth = noise.instances(20);
        const auto baseline = timed(truth, 1);
        found += race(baseline, timed(truth, 1.1), rounds).verdict() == Verdict::faster;
    }
    std::cout << found << " found in " << trials << '\n';
    return found;
}

TEST(Power, TenPercentIsFoundUnderFivePercentOfSkewedNoise) {
    EXPECT_GE(found_in_trials(1, &Noise::delayed), trials * 0.9);
}

TEST(Power, TheMedianOfRoundsShrugsOffLongHoldUps) {
    EXPECT_GT(found_in_trials(3, &Noise::skewed), 2 * found_in_trials(1, &Noise::skewed));
}

TEST(Limits, GiveABoundThatSaysWhichWayItErrs) {
    const Comparison at_least = race({stop, 10, 20, stop}, {10, 1, 2, stop});
    EXPECT_EQ(at_least.bound, Bound::at_least);
    EXPECT_NEAR(*at_least.speedup, 10, 1e-9);
    EXPECT_EQ(at_least.pairs, 3);
    EXPECT_EQ(at_least.censored, 2);
    EXPECT_EQ(at_least.both_stopped, 1);
    EXPECT_EQ(at_least.verdict(), Verdict::faster);
    EXPECT_EQ(race({10, 1, 2}, {stop, 10, 20}).bound, Bound::at_most);
    EXPECT_EQ(race({10, 1, 2}, {stop, 10, 20}).verdict(), Verdict::slower);
    EXPECT_EQ(race({stop, 1}, {1, stop}).bound, Bound::mixed);
    EXPECT_FALSE(race({stop, stop}, {stop, stop}).speedup);
}

TEST(Limits, WhoeverSolvedFewerNeverWins) {
    Noise noise;
    int far_ahead = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const auto baseline = noise.instances(30);
        auto gambler = noise.timed(baseline, 1e5);
        std::fill_n(gambler.begin(), 1 + trial % 10, stop);
        const Comparison comparison = race(baseline, gambler);
        far_ahead += comparison.interval->low > 1;
        ASSERT_NE(comparison.verdict(), Verdict::faster);
        ASSERT_NE(race(gambler, baseline).verdict(), Verdict::slower);
    }
    EXPECT_GT(far_ahead, 100);  // so it was the rule that withheld those verdicts
}

TEST(Limits, AWinnerMustSurviveItsStopsChargedTenfold) {
    auto baseline = around(13, 12);
    auto candidate = around(10, 12, 1);
    baseline[0] = candidate[1] = stop;
    candidate[0] = baseline[1] = 90;
    const Comparison comparison = race(baseline, candidate);
    EXPECT_LT(comparison.p_value, 0.001);
    EXPECT_EQ(comparison.verdict(), Verdict::unclear);
    EXPECT_EQ(comparison.doubt, Doubt::own_limits);
}

// Its series are gone, but its numbers stay.
Comparison only_comparison(const Results& run, const Metric& metric = time_metric) {
    return groups_along(strategy_axis, cases_of(run)->at(0), metric).at(0).comparisons.at(0);
}

TEST(Metrics, EachHasItsOwnMeanSpeedupAndVerdict) {
    Results run = empty_run();
    add(run, sequential("plain"), around(4, 6));
    add(run, sequential("other"), around(1, 6));
    for (Record& one : run.records) {
        const bool is_plain = one.method.strategy == "plain";
        one.cpu_seconds = is_plain ? 3 : 6;
        one.peak_memory_bytes = is_plain ? 3 << 20 : 1 << 20;
    }
    const Cases cases = cases_of(run);
    const Series& plain = cases->at(0).points.at(0).series.at(0);
    for (const auto& [name, mean, speedup, verdict] :
         {std::tuple("time", "4.0 s", 4.0, Verdict::faster),
          {"cpu", "3.0 s", 0.5, Verdict::slower},
          {"memory", "3.00 MiB", 3, Verdict::faster},
          {"nodes", "1000", 1, Verdict::unclear}}) {
        const Metric& metric = find_named("metric", name, all_metrics);
        EXPECT_EQ(metric.format(*mean_of(plain, metric).value(), 2), mean);
        EXPECT_NEAR(*only_comparison(run, metric).speedup, speedup, 1e-9) << name;
        EXPECT_EQ(only_comparison(run, metric).verdict(), verdict) << name;
        EXPECT_NEAR(*only_comparison(run).ratios[metric], speedup, 1e-9) << name;
    }
}

TEST(Pairs, AFailureIsNeverATimeAndBarsAWin) {
    for (const RecordStatus status : {RecordStatus::crash, RecordStatus::wrong_answer}) {
        Results run = empty_run();
        add(run, sequential("plain"), around(10, 8));
        add(run, sequential("hasty"), around(1, 8, 1));
        run.records.back().status = status;
        run.records.back().seconds = 1e-9;
        const Comparison comparison = only_comparison(run);
        EXPECT_NEAR(*comparison.speedup, 10, 0.3);
        EXPECT_EQ(comparison.failed, 1);
        EXPECT_EQ(comparison.verdict(), Verdict::unclear);
    }
}

TEST(Pairs, AnInstancesTimeIsItsMedianOverRounds) {
    Results run = empty_run();
    add(run, sequential("plain"), {4, 8});
    add(run, sequential("other"), {1, 50}, 1);
    add(run, sequential("other"), {2, 4}, 2);
    add(run, sequential("other"), {90, 3}, 3);
    EXPECT_NEAR(*only_comparison(run).speedup, 2, 1e-9);
}

TEST(Pairs, OfOneInstanceAreItsRounds) {
    Results run = empty_run();
    add(run, sequential("plain"), {stop});
    for (const int round : {1, 2, 3}) add(run, sequential("other"), around(1, 1, round), round);
    EXPECT_TRUE(only_comparison(run).by_round);
    EXPECT_EQ(only_comparison(run).pairs, 3);
    EXPECT_EQ(only_comparison(run).verdict(), Verdict::faster);

    // So near the limit, the one stop may have been bad luck.
    for (std::size_t i = 1; i < run.records.size(); ++i) *run.records[i].seconds *= 90;
    EXPECT_EQ(only_comparison(run).pairs, 1);
    EXPECT_EQ(only_comparison(run).verdict(), Verdict::unclear);
}

TEST(Groups, ManyEqualStrategiesRarelyGetAnyVerdict) {
    Noise noise;
    int with_a_verdict = 0;
    constexpr int cases = 400;
    for (int trial = 0; trial < cases; ++trial) {
        Results run = empty_run();
        for (const char* name : {"plain", "a", "b", "c", "d", "e", "f", "g"}) {
            std::vector<double> times(6);
            for (double& time : times) time = std::exp(0.05 * noise.normal());
            add(run, sequential(name), times);
        }
        const Groups groups = analyse(run).cases[0].groups;
        with_a_verdict += std::ranges::any_of(groups[0].comparisons, [](const Comparison& c) {
            return c.verdict() != Verdict::unclear;
        });
    }
    EXPECT_LE(with_a_verdict, cases * 0.08);  // uncorrected, it would be about a quarter
}

}  // namespace
}  // namespace coppice::results::synthetic
