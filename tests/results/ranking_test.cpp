// What a table rests on, and what its closing sentence says.
#include <coppice/results/export/sentences.hpp>
#include <coppice/results/plots/figure.hpp>

#include "synthetic.hpp"

namespace coppice::results::synthetic {
namespace {

using ::testing::HasSubstr;

TEST(Ranking, RowsRestOnTheSameInstances) {
    constexpr double limit = time_limit;
    Results run = empty_run();
    add(run, sequential("plain"), {10, limit, limit, limit, limit, limit});
    add(run, sequential("few"), {4, 24, limit, limit, limit, limit});
    add(run, sequential("all"), {2, 12, 60, 60, 60, 60});
    const Analysis analysis = analyse(run);
    const Comparison& few = analysis.cases[0].groups[0].comparisons[0];
    const Comparison& all = analysis.cases[0].groups[0].comparisons[1];
    EXPECT_EQ(few.pairs, 6);
    EXPECT_EQ(few.tied, 4);
    EXPECT_EQ(few.bound, Bound::mixed);
    EXPECT_NEAR(*few.speedup, std::pow(2.5 * 100 / 24, 1.0 / 6), 1e-9);
    EXPECT_EQ(all.pairs, 6);
    EXPECT_GT(all.speedup, few.speedup);
    EXPECT_GT(all.total_speedup, few.total_speedup);
}

TEST(Ranking, AnUnfinishedRunShowsWhatEveryRowWasGiven) {
    Results run = empty_run();
    add(run, sequential("plain"), {8, 8, 8, 8});
    add(run, sequential("early"), {2, 2, 8, 8});
    add(run, sequential("late"), {4, 4});
    const Analysis analysis = analyse(run);
    EXPECT_NEAR(*analysis.cases[0].groups[0].comparisons[0].speedup, 4, 1e-9);
    EXPECT_THAT(compare(run), HasSubstr("2/2  2.0 s"));
}

TEST(Ranking, ARowWithAHoleIsSetApart) {
    Results run = empty_run();
    for (const char* name : {"plain", "whole", "holed"}) add(run, sequential(name), around(1, 4));
    run.records.back().status = RecordStatus::crash;
    EXPECT_THAT(compare(run), HasSubstr("so not comparable: holed."));
}

TEST(Ranking, ADisputedAnswerBarsAWin) {
    Results run = empty_run();
    add(run, sequential("plain"), around(1, 8));
    add(run, sequential("hasty"), around(0.1, 8, 1));
    run.records.back().disputed = true;
    EXPECT_EQ(analyse(run).cases[0].groups[0].comparisons[0].doubt, Doubt::disputes);
    EXPECT_THAT(compare(run),
                AllOf(HasSubstr("gave an answer that is disputed"), Not(HasSubstr("wrongly"))));
}

TEST(Ranking, ANoteNamesTheSideThatSolvedFewer) {
    Results run = empty_run();
    add(run, sequential("plain"), around(1, 30));
    add(run, sequential("thorough"), around(50, 30, 1));
    run.records.front().status = RecordStatus::node_limit;
    EXPECT_THAT(compare(run),
                HasSubstr("No verdict on thorough: plain is ahead, but solved fewer instances."));
}

// The third round might have taken 1 s, and then the median would be 1 s.
TEST(Bounds, MixedRoundsGiveNoBoundAboveTheTruth) {
    Results run = empty_run();
    add(run, sequential("plain"), {1}, 1);
    add(run, sequential("plain"), {time_limit}, 2);
    EXPECT_NEAR(*mean_of(cases_of(run)->at(0).points[0].series[0], time_metric).value(), 1, 1e-9);
}

TEST(Bounds, AnEarlyStopIsNoLead) {
    Results run = empty_run();
    add(run, sequential("plain"), around(50, 6));
    add(run, sequential("cheap"), around(0.01, 6));
    for (std::size_t i = 0; i < 3; ++i) {
        run.records[i].status = run.records[9 + i].status = RecordStatus::node_limit;
    }
    EXPECT_EQ(analyse(run).cases[0].groups[0].comparisons[0].verdict(), Verdict::unclear);
}

TEST(Copies, EqualInstancesAreOneUnit) {
    Results run = empty_run();
    add(run, sequential("plain"), {8, 8, 8, 2});
    add(run, sequential("other"), {1, 1, 1, 1});
    run.text_hashes = {{"i0", 7}, {"i1", 7}, {"i2", 7}, {"i3", 9}};
    const Comparison two = analyse(run).cases[0].groups[0].comparisons[0];
    EXPECT_EQ(two.pairs, 2);
    EXPECT_NEAR(*two.speedup, 4, 1e-9);
    EXPECT_THAT(compare(run), HasSubstr("2 of 4 are distinct"));
    run.text_hashes["i3"] = 7;
    const Comparison one = analyse(run).cases[0].groups[0].comparisons[0];
    EXPECT_TRUE(one.by_round);
    EXPECT_EQ(one.pairs, 4);
}

TEST(Sweep, TheClosingSentenceCoversEveryPoint) {
    Results run = rich_run("case", {"a", "b"});
    EXPECT_THAT(conclusion_text(analyse(run).cases[0]),
                HasSubstr("Across the sweep, b wins at every point. In parallel, steal on 2 "
                          "threads wins at every point."));
    for (Record& one : run.records) {
        if (one.method.strategy == "b" && one.parameters["n"] != "11") *one.seconds *= 9;
    }
    EXPECT_THAT(conclusion_text(analyse(run).cases[0]),
                HasSubstr("a wins from n=9 to n=10; b wins at n=11."));
}

TEST(Names, RanksAreToldApartAlongThreads) {
    EXPECT_EQ(name_along(threads_axis, mpi("plain", 1, 1)), "1");
    EXPECT_EQ(name_along(threads_axis, mpi("plain", 1, 2)), "2x1");
}

TEST(Names, LongLabelsKeepWhatDiffers) {
    const std::string stem(80, 'x');
    const auto labels = labels_of({stem + "-left", stem + "-right", "short"});
    EXPECT_THAT(labels, ::testing::ElementsAre(::testing::EndsWith("-left"),
                                               ::testing::EndsWith("-right"), "short"));
    EXPECT_LE(display_width(labels[0]), longest_label);
}

}  // namespace
}  // namespace coppice::results::synthetic
