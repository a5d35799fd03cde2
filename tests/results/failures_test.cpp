// Failures that leave no time to compare must still count against whoever had them.
#include <coppice/results/verdict/rulings.hpp>

#include "synthetic.hpp"

namespace coppice::results::synthetic {
namespace {

TEST(Failures, AStrategyThatMissesAVerifiedSolutionCannotWin) {
    Results run = empty_run();
    add(run, sequential("plain"), around(1, 8));
    add(run, sequential("hasty"), around(0.1, 8, 1));
    for (Record& one : run.records) {
        one.goal = Goal::first;
        one.solutions = one.proven = 1;
    }
    ASSERT_THAT(compare(run), ::testing::HasSubstr("hasty wins"));
    run.records.back().solutions = run.records.back().proven = 0;
    rule_on(run);
    EXPECT_THAT(compare(run), ::testing::Not(::testing::HasSubstr("hasty wins")));
}

TEST(Failures, ARulingChangesNoMeasurementAndCanBeTakenBack) {
    Results run = empty_run();
    add(run, sequential("plain"), {1});
    add(run, sequential("hasty"), {0.5});
    run.records[1].solutions = 91;
    Promises& promises = run.instances["i0"].promises;
    promises.known = 92;
    rule_on(run);
    EXPECT_EQ(run.records[1].status, RecordStatus::wrong_answer);
    promises.known = 91;
    rule_on(run);
    EXPECT_EQ(run.records[0].status, RecordStatus::wrong_answer);
    EXPECT_TRUE(run.records[1].is_complete() && run.records[1].is_verified() &&
                !run.records[1].message);
    EXPECT_EQ(run.records[0].seconds, 1);
    EXPECT_EQ(run.records[1].seconds, 0.5);
}

TEST(Failures, RunningOutOfMemoryIsARegression) {
    Results before = empty_run();
    add(before, sequential("plain"), around(1, 8));
    Results after = before;
    ASSERT_FALSE(gate_of(before, after, 0.05).has_regression());
    after.records.back().status = RecordStatus::memory_limit;
    after.records.back().seconds.reset();
    EXPECT_TRUE(gate_of(before, after, 0.05).has_regression());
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
