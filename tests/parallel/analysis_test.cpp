#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/analysis/estimate.hpp>
#include <coppice/parallel/analysis/predict.hpp>
#include <coppice/parallel/supervise/run.hpp>

#include "problems.hpp"
#include "random_tree.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <span>

namespace {

using namespace coppice;
using namespace coppice::detail;
using namespace coppice::test;
using namespace std::chrono_literals;

template <class P>
Estimate estimate_of(const P& problem, std::chrono::nanoseconds budget, std::uint64_t seed = 1) {
    SearchOf<P, CountGoal> search(problem, Goal::count);
    return estimate(search, seed, budget);
}

TEST(Depths, MatchAPlainRecursion) {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const PlainTree tree{shape_from(seed)};
        SearchOf<PlainTree, CountGoal> search(tree, Goal::count);
        const Depths depths = count_depths(search, {});
        EXPECT_TRUE(depths.complete);
        EXPECT_EQ(depths.nodes, truth_of(tree).nodes_by_depth);
    }
}

// A plain recursion, which makes one column for each node.
struct NodeLister {
    const PlainTree& tree;
    std::vector<OutlineColumn>& nodes;

    static std::optional<std::int64_t> incumbent() { return std::nullopt; }
    static std::uint64_t random(std::uint64_t /*count*/) { return 0; }
    void operator()(const TreeNode& node) const {
        const std::uint64_t depth = node.depth;
        nodes.push_back({1, depth, depth, depth});
        if (!tree.is_solution(node)) return tree.expand(node, *this);
        nodes.back().solution_depth = depth;
    }
};

TEST(Depths, AnOutlineAddsUpRunsOfARecursionsNodes) {
    int added_up = 0;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const PlainTree tree{shape_from(seed)};
        std::vector<OutlineColumn> nodes;
        NodeLister{tree, nodes}(tree.root());
        SearchOf<PlainTree, CountGoal> search(tree, Goal::count);
        const Outline outline = count_depths(search, {}).outline;
        ASSERT_LE(outline.columns().size(), Outline::most_columns);
        ASSERT_GE(outline.columns().size(), std::min(nodes.size(), Outline::most_columns / 2));
        std::span<const OutlineColumn> rest = nodes;
        for (const OutlineColumn& column : outline.columns()) {
            ASSERT_LE(column.nodes, rest.size());
            const auto run = rest.first(column.nodes);
            OutlineColumn truth{
                run.size(), std::ranges::min(run, {}, &OutlineColumn::least_depth).least_depth,
                std::ranges::max(run, {}, &OutlineColumn::most_depth).most_depth, 0,
                std::ranges::max(run, {}, &OutlineColumn::solution_depth).solution_depth};
            for (const OutlineColumn& node : run) truth.sum_of_depths += node.least_depth;
            EXPECT_EQ(column, truth) << seed;
            rest = rest.subspan(column.nodes);
        }
        EXPECT_TRUE(rest.empty());
        added_up += nodes.size() > 2 * Outline::most_columns ? 1 : 0;
    }
    EXPECT_GT(added_up, 0);
}

TEST(Depths, StopAtALimitOrAHit) {
    const FullTree tree{3, 2};
    SearchOf<FullTree, CountGoal> count(tree, Goal::count);
    const Depths limited = count_depths(count, {.node_limit = 6});
    EXPECT_FALSE(limited.complete);
    EXPECT_EQ(limited.nodes, (std::vector<std::uint64_t>{1, 1, 2, 2}));

    SearchOf<FullTree, HitGoal> first(tree, Goal::first);
    const Depths to_hit = count_depths(first, {});
    EXPECT_EQ(to_hit.nodes, (std::vector<std::uint64_t>{1, 1, 1, 1}));
    EXPECT_EQ(to_hit.outline.columns().back().solution_depth, 3U);
}

TEST(Estimate, IsExactForASmallTree) {
    const Estimate result = estimate_of(queens(8), 1h);
    EXPECT_TRUE(result.exact);
    EXPECT_EQ(result.nodes.low, 2057);
    EXPECT_EQ(result.nodes.high, 2057);
}

TEST(Estimate, IsWithinAPercentOnAFullTree) {
    const Estimate result = estimate_of(FullTree{30, 3}, 300ms);
    EXPECT_FALSE(result.exact);
    EXPECT_NEAR(result.nodes.value / ((std::pow(3, 31) - 1) / 2), 1, 0.01);
    EXPECT_GT(result.seconds.low, 1000);
}

TEST(Estimate, FromProbesThatLookAlikeIsMarkedAndHasAWidth) {
    const Estimate result = estimate_of(FullTree{30, 2}, 300ms);
    EXPECT_TRUE(result.alike && result.skewed);
    EXPECT_GT(result.nodes.high / result.nodes.low, 1.001);
}

TEST(Estimate, ComesCloseOnFourteenQueens) {
    const Estimate result = estimate_of(queens(14), 300ms);
    EXPECT_NEAR(result.nodes.value / 27'358'553, 1, 0.3);
    EXPECT_FALSE(result.alike);
}

// About 19 of 20 intervals should hold the truth. The margin is for chance and for a busy machine.
TEST(Estimate, IsConfidentAndRightOnAnEvenTree) {
    int confident_and_right = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Estimate result = estimate_of(queens(14), 90ms, seed);
        const bool is_right = result.nodes.low <= 27'358'553 && 27'358'553 <= result.nodes.high;
        if (is_right && !result.skewed) ++confident_and_right;
    }
    EXPECT_GE(confident_and_right, 13);
}

// Making a child takes a while here, whether or not the child is then entered.
struct WideTree {
    using Node = int;
    static constexpr int width = 10'000;

    Node root() const { return 0; }
    bool is_solution(Node depth) const { return depth == 2; }
    void expand(Node depth, auto&& child) const {
        for (int i = 0; i < width; ++i) {
            for (const auto end = Clock::now() + 2us; Clock::now() < end;) {
            }
            child(depth + 1);
        }
    }
};

TEST(Estimate, ChargesANodeOfAWideTreeForItselfAlone) {
    const Estimate result = estimate_of(WideTree{}, 600ms);
    const double seconds_a_node = result.seconds.value / result.nodes.value;
    EXPECT_GT(seconds_a_node, 2e-6);
    EXPECT_LT(seconds_a_node, 100e-6);  // the margin is for a busy machine
}

struct HeavyTree : FullTree {
    std::uint64_t weight(Node /*depth*/) const { return std::uint64_t{1} << 63; }
};

TEST(Analyses, GiveTheSizeOfATreeWhoseCountOverflows) {
    const HeavyTree small{{3, 2}};
    EXPECT_EQ(estimate_of(small, 1h).nodes.value, 15);
    EXPECT_NEAR(estimate_of(HeavyTree{{40, 2}}, 300ms).nodes.value / 0x1p41, 1, 0.01);

    SearchOf<HeavyTree, CountGoal> predicted(small, Goal::count);
    EXPECT_EQ(predict(predicted, 2, {}, {}).nodes, 15);
    SearchOf<HeavyTree, CountGoal> profiled(small, Goal::count);
    EXPECT_EQ(count_depths(profiled, {}).nodes, (std::vector<std::uint64_t>{1, 2, 4, 8}));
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
    SearchOf<P, CountGoal> search(problem, Goal::count);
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

// A chain from `top` to 0, which has the leaves 1 to `width`. The last one is the solution.
struct Broom {
    using Node = int;
    int top;
    int width;

    Node root() const { return top; }
    bool is_solution(Node node) const { return node == width; }
    void expand(Node node, auto&& child) const {
        if (node < 0) child(node + 1);
        for (int leaf = 1; node == 0 && leaf <= width; ++leaf) child(leaf);
    }
};

// On one thread, with slices of one node, no clock bears on `steal`. Its tasks then depend on the
// length of a turn and on the cut. It gets one more node, to walk alone before its first turn.
TEST(Predict, SplitsForFirstAsOftenAsStealDoes) {
    const Tuning by_nodes{.largest_slice = 1, .alone = 0s};
    for (int width = 20; width < 1000; width += 37) {
        const Broom real_tree{-1, width};
        const Broom model_tree{0, width};
        SearchOf<Broom, HitGoal> real(real_tree, Goal::first);
        SearchOf<Broom, HitGoal> model(model_tree, Goal::first);
        const std::uint64_t tasks = run(real, {.threads = 1}, {.tuning = by_nodes}).tasks;
        EXPECT_GT(tasks, 1);
        EXPECT_EQ(predict(model, 1, {.slice = 1}, {}).tasks, tasks) << "width " << width;
    }
}

TEST(Predict, EndsAtAHitOrAStop) {
    const FullTree tree = endless_tree();
    SearchOf<FullTree, HitGoal> first(tree, Goal::first);
    EXPECT_EQ(predict(first, 4, {}, {}).makespan, 61);

    std::stop_source source;
    source.request_stop();
    SearchOf<FullTree, CountGoal> count(tree, Goal::count);
    EXPECT_EQ(predict(count, 4, {}, source.get_token()).status, Status::stopped);
}

}  // namespace
