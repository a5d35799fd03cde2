// Failures that leave no time to compare must still count against whoever had them.
#include "synthetic.hpp"

namespace coppice::results::synthetic {
namespace {

TEST(Failures, AStrategyThatMissesAVerifiedSolutionCannotWin) {
    Results run = empty_run();
    add(run, sequential("plain"), around(1, 8));
    add(run, sequential("hasty"), around(0.1, 8, 1));
    for (Record& one : run.records) {
        one.goal = Goal::first;
        one.solutions = 1;
    }
    ASSERT_THAT(compare(run), ::testing::HasSubstr("hasty wins"));
    run.records.back().solutions = 0;
    EXPECT_THAT(compare(run), ::testing::Not(::testing::HasSubstr("hasty wins")));
}

TEST(Failures, RunningOutOfMemoryIsARegression) {
    Results before = empty_run();
    add(before, sequential("plain"), around(1, 8));
    Results after = before;
    ASSERT_FALSE(analyse_changes(before, after, 0.05).has_regression());
    after.records.back().status = RecordStatus::memory_limit;
    after.records.back().seconds.reset();
    EXPECT_TRUE(analyse_changes(before, after, 0.05).has_regression());
}

TEST(Failures, AProgramWithNoTimeIsNotMadeTheBaseline) {
    Results run = empty_run();
    add(run, program("broken"), around(1, 8));
    for (Record& one : run.records) one.status = RecordStatus::crash;
    add(run, program("slow"), around(1, 8));
    add(run, program("quick"), around(0.1, 8, 1));
    EXPECT_THAT(compare(run), ::testing::HasSubstr("quick wins"));
}

}  // namespace
}  // namespace coppice::results::synthetic
