// What the tables make of how a search was timed.
#include <coppice/results/plots/scale.hpp>

#include "synthetic.hpp"

namespace coppice::results::synthetic {
namespace {

void add_timed(Results& run, const std::string& strategy, double seconds, TimedAs timed) {
    add(run, sequential(strategy), around(seconds, 12, static_cast<int>(run.records.size())));
    for (Record& one : run.records) one.timed = one.timed.value_or(timed);
}

TEST(WaysOfTiming, FreshAndRepeatedGetNoVerdictAgainstEachOther) {
    for (const TimedAs timed : {TimedAs::once, TimedAs::fresh, TimedAs::repeated}) {
        Results run = empty_run();
        add_timed(run, "plain", 2, TimedAs::fresh);
        add_timed(run, "quick", 1, timed);
        const std::string table = compare(run);
        EXPECT_EQ(table.find("quick wins") == std::string::npos, timed == TimedAs::repeated);
        EXPECT_EQ(table.find("No verdict") != std::string::npos, timed == TimedAs::repeated);
    }
}

TEST(WaysOfTiming, TheGateChecksOnlyAnswersAndNodesAcrossThem) {
    Results before = empty_run();
    Results after = empty_run();
    add_timed(before, "plain", 1, TimedAs::repeated);
    add_timed(after, "plain", 2, TimedAs::fresh);
    EXPECT_FALSE(gate_of(before, after, 0.05).has_regression());
    EXPECT_FALSE(gate_of(after, before, 0.05).rows.at(0).is_within_tolerance);
    EXPECT_THAT(compare_runs(before, after, 0.05, "text"), ::testing::HasSubstr("different ways"));
    after.records[0].solutions = 91;
    EXPECT_TRUE(gate_of(before, after, 0.05).has_regression());
}

TEST(SetUp, IsShownWhereItIsALargeShare) {
    for (const double share : {0.1, 0.6}) {
        Results run = empty_run();
        add_timed(run, "plain", 2, TimedAs::fresh);
        add_timed(run, "quick", 1, TimedAs::fresh);
        for (Record& one : run.records) one.set_up_seconds = share * *one.seconds;
        const std::string table = compare(run);
        EXPECT_EQ(table.find("set-up") != std::string::npos, share > 0.5);
        EXPECT_EQ(table.find("60%") != std::string::npos, share > 0.5);
    }
}

TEST(StartUp, IsShownWhereItIsMostOfAProgramsTime) {
    for (const double share : {0.1, 0.8}) {
        Results run = empty_run();
        add(run, program("plain"), around(2, 12));
        for (Record& one : run.records) one.start_up_seconds = share * 2;
        EXPECT_EQ(compare(run).find("Start-up") != std::string::npos, share > 0.5);
    }
}

TEST(Improvements, NeverComeAfterTheSearchHasEnded) {
    Results run = empty_run();
    add(run, sequential("plain"), {0.007}, 1);
    add(run, sequential("plain"), {0.022}, 2);
    for (Record& one : run.records) {
        one.objective = 1;
        one.improvements = {{0.95 * *one.seconds, 1}};
    }
    const Cases cases = cases_of(run);
    const Cell& cell = cases->at(0).points.at(0).series.at(0).cells.at("i0");
    EXPECT_NEAR(*cell.seconds_to_best() / *cell.overall.values[time_metric], 0.95, 1e-9);
}

TEST(Scales, KeepEveryDigitOfALargeObjective) {
    const Scale scale = scale_around("objective", {1'000'000'000'001, 1'000'000'000'005});
    EXPECT_THAT(settings_of(scale, 'y'), ::testing::HasSubstr("'1000000000003' 1000000000003"));
}

}  // namespace
}  // namespace coppice::results::synthetic
