#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/analysis/estimate.hpp>
#include <coppice/parallel/analysis/predict.hpp>

#include "problems.hpp"
#include "random_tree.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace {

using namespace coppice;
using namespace coppice::detail;
using namespace coppice::test;
using namespace std::chrono_literals;

template <class P>
Estimate estimate_of(const P& problem, std::chrono::nanoseconds budget) {
    TypedSearch<P, CountGoal> search(problem, Goal::count);
    return estimate(search, 1, budget);
}

TEST(Depths, MatchAPlainRecursion) {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const PlainTree tree{shape_from(seed)};
        TypedSearch<PlainTree, CountGoal> search(tree, Goal::count);
        const Depths depths = count_depths(search, {});
        EXPECT_TRUE(depths.complete);
        EXPECT_EQ(depths.nodes, truth_of(tree).nodes_by_depth);
    }
}

TEST(Depths, StopAtALimitOrAHit) {
    const FullTree tree{3, 2};
    TypedSearch<FullTree, CountGoal> count(tree, Goal::count);
    const Depths limited = count_depths(count, {.node_limit = 6});
    EXPECT_FALSE(limited.complete);
    EXPECT_EQ(limited.nodes, (std::vector<std::uint64_t>{1, 1, 2, 2}));

    TypedSearch<FullTree, HitGoal> first(tree, Goal::first);
    EXPECT_EQ(count_depths(first, {}).nodes, (std::vector<std::uint64_t>{1, 1, 1, 1}));
}

TEST(Estimate, IsExactForASmallTree) {
    const Estimate result = estimate_of(queens(8), 1h);
    EXPECT_TRUE(result.exact);
    EXPECT_EQ(result.nodes.low, 2057);
    EXPECT_EQ(result.nodes.high, 2057);
}

TEST(Estimate, HasNoErrorOnAFullTree) {
    const Estimate result = estimate_of(FullTree{30, 3}, 300ms);
    EXPECT_FALSE(result.exact);
    EXPECT_NEAR(result.nodes.value / ((std::pow(3, 31) - 1) / 2), 1, 1e-9);
    EXPECT_GT(result.seconds.low, 1000);
}

TEST(Estimate, ComesCloseOnFourteenQueens) {
    const Estimate result = estimate_of(queens(14), 300ms);
    EXPECT_NEAR(result.nodes.value / 27'358'553, 1, 0.3);
    EXPECT_LE(result.nodes.low, result.nodes.value);
    EXPECT_GE(result.nodes.high, result.nodes.value);
}

// Almost every node lies below one path, which a probe has little chance to follow.
struct Needle {
    struct Node {
        int depth;
        bool on_path;
    };
    Node root() const { return {0, true}; }
    bool is_solution(const Node& node) const { return node.depth == 43; }
    void expand(const Node& node, auto&& child) const {
        if (!node.on_path) return;
        const bool is_open = node.depth >= 3;
        for (int i = 0; i < (is_open ? 2 : 20'000); ++i) child({node.depth + 1, is_open || i == 0});
    }
};

TEST(Estimate, IsNotConfidentlyWrongWhenTheProbesMissTheTree) {
    const Estimate result = estimate_of(Needle{}, 400ms);
    EXPECT_TRUE(result.skewed || std::abs(std::log2(result.nodes.value) - 41) < 1);
}

template <class P>
Prediction prediction_of(const P& problem, int workers, const Model& model = {}) {
    TypedSearch<P, CountGoal> search(problem, Goal::count);
    return predict(search, workers, model, {});
}

TEST(Predict, OneWorkerTakesAsLongAsThereAreNodes) {
    const Prediction alone = prediction_of(queens(8), 1);
    EXPECT_EQ(alone.makespan, 2057);
    EXPECT_EQ(alone.tasks, 1);
}

// The root takes 1, the split 10, and then each worker enters one leaf.
TEST(Predict, MatchesAWorkedExample) {
    EXPECT_EQ(prediction_of(FullTree{1, 2}, 2, {.slice = 1, .hand_over = 10}).makespan, 12);
}

TEST(Predict, AChainGainsNothing) {
    EXPECT_EQ(prediction_of(FullTree{10'000, 1}, 8).makespan, 10'001);
}

TEST(Predict, IsRepeatableAndNearlyLinearOnABushyTree) {
    const Prediction eight = prediction_of(queens(12), 8);
    EXPECT_EQ(eight.nodes, 856'189);
    EXPECT_GE(8 * eight.makespan, eight.nodes);
    EXPECT_LE(7 * eight.makespan, eight.nodes);
    EXPECT_EQ(prediction_of(queens(12), 8).makespan, eight.makespan);
}

TEST(Predict, EndsAtAHitOrAStop) {
    const FullTree tree = endless_tree();
    TypedSearch<FullTree, HitGoal> first(tree, Goal::first);
    EXPECT_EQ(predict(first, 4, {}, {}).makespan, 61);

    std::stop_source source;
    source.request_stop();
    TypedSearch<FullTree, CountGoal> count(tree, Goal::count);
    EXPECT_EQ(predict(count, 4, {}, source.get_token()).status, Status::stopped);
}

}  // namespace
