// The public functions, as a user calls them.
#include <coppice/parallel/engines/observer.hpp>

#include "problems.hpp"
#include "random_tree.hpp"

#include <gmock/gmock.h>

#include <atomic>

namespace {

using namespace coppice;
using namespace coppice::test;
using namespace std::chrono_literals;

struct Letters {
    using Node = const char*;
    std::array<char, 8> text;

    Node root() const { return text.data(); }
    bool is_solution(Node at) const { return at == &text.back(); }
    void expand(Node at, auto&& child) const {
        for (int i = 0; i < 2; ++i) child(at + 1);
    }
};

TEST(Search, EightQueens) {
    for (const Engine engine : local_engines) {
        const Result all = count_solutions(queens(8), {.engine = engine});
        EXPECT_EQ(all.solutions, 92);
        EXPECT_EQ(all.nodes, 2057);
        int heard = 0;
        for_each_solution(queens(8), [&](const Queens::Node&) { ++heard; }, {.engine = engine});
        EXPECT_EQ(heard, 92);
        EXPECT_TRUE(find_any(queens(8), {.engine = engine}).solution);
        EXPECT_FALSE(find_first(queens(3), {.engine = engine}).solution);
    }
}

TEST(Search, ANodeMayPointIntoItsProblem) { EXPECT_EQ(count_solutions(Letters{}).solutions, 128); }

TEST(Search, TheObserverSeesEveryNodeAndEachHandOver) {
    const FullTree tree{7, 2, naps_awaiting(2, 100us)};
    detail::SearchOf<FullTree, detail::CountGoal> search(tree, Goal::count);
    detail::Observer observer;
    observer.record_spans = true;
    const detail::Totals result = run(search, {.threads = 2}, {&observer});

    EXPECT_EQ(observer.nodes, 255);
    EXPECT_EQ(result.threads_used, 2);
    std::array<double, 2> busy_until{};
    std::uint64_t hand_overs = 0;
    for (const detail::Span& span : observer.spans) {
        EXPECT_LE(busy_until.at(span.worker), span.start);
        EXPECT_LE(span.start, span.end);
        busy_until.at(span.worker) = span.end;
        if (span.from == 1 - span.worker) ++hand_overs;
    }
    EXPECT_GE(hand_overs, 1);
    EXPECT_LT(hand_overs, result.tasks);
}

// Each item is kept or dropped. Dropping is tried only while it could beat the incumbent.
struct DeepChoices {
    struct Node {
        int depth, lost;
    };
    static constexpr bool minimise = true;
    int items;

    Node root() const { return {0, 0}; }
    bool is_solution(const Node& node) const { return node.depth == items; }
    int objective(const Node& node) const { return node.lost; }
    void expand(const Node& node, auto&& child) const {
        child(Node{node.depth + 1, node.lost});
        if (!child.incumbent()) child(Node{node.depth + 1, node.lost + 1});
    }
};

TEST(Search, ADeepBestReadsTheIncumbentWhenARecursionWould) {
    const Options options{.engine = Engine::sequential, .node_limit = 1'000'000};
    EXPECT_EQ(find_best(DeepChoices{50'000}, options).nodes, 50'001);
}

TEST(Search, DeclaresWhetherItsNodeCountsRepeat) {
    const PlainTree tree{};
    const detail::SearchOf<PlainTree, detail::CountGoal> count(tree, Goal::count);
    const detail::SearchOf<PlainTree, detail::BestGoal> best(tree, Goal::best);
    EXPECT_TRUE(count.repeats_nodes(Engine::steal));
    EXPECT_TRUE(best.repeats_nodes(Engine::sequential));
    EXPECT_FALSE(best.repeats_nodes(Engine::steal));
}

TEST(Search, OnOneThreadCutoffKeepsTheOrderOfSequential) {
    const PlainTree tree{{.seed = 5, .height = 7, .most_children = 5, .nodes_per_solution = 20}};
    std::vector<TreeNode> heard;
    for_each_solution(tree, [&](const TreeNode& node) { heard.push_back(node); },
                      {.engine = Engine::cutoff, .threads = 1, .depth = 4});
    EXPECT_GT(heard.size(), 10);
    EXPECT_EQ(heard, truth_of(tree).solutions);
}

TEST(Search, TasksAreMadeOnlyAsTheEngineSays) {
    const FullTree tree{8, 3};
    EXPECT_EQ(count_solutions(tree, {.engine = Engine::sequential}).tasks, 1);
    EXPECT_EQ(count_solutions(tree, {.engine = Engine::steal, .threads = 1}).tasks, 1);
    EXPECT_EQ(count_solutions(tree, {.engine = Engine::cutoff, .depth = 4}).tasks, 81);
    EXPECT_EQ(count_solutions(tree, {.engine = Engine::static_split, .depth = 2}).tasks, 9);
}

// Ten leaves worth 5, below ten nodes that each promise 5.
struct Ties {
    using Node = int;
    mutable std::vector<std::optional<std::int64_t>> incumbents = {};

    Node root() const { return 0; }
    bool is_solution(Node depth) const { return depth == 2; }
    int objective(Node /*depth*/) const { return 5; }
    int bound(Node /*depth*/) const { return 5; }
    void expand(Node depth, auto&& child) const {
        incumbents.push_back(child.incumbent());
        for (int i = 0; i < (depth == 0 ? 10 : 1); ++i) child(depth + 1);
        incumbents.push_back(child.incumbent());
    }
};

TEST(Search, BestDropsTiesAndShowsTheIncumbent) {
    const Ties ties;
    const auto best = find_best(ties, {.engine = Engine::sequential});
    EXPECT_EQ(best.objective, 5);
    EXPECT_EQ(best.nodes, 12);
    EXPECT_THAT(ties.incumbents, testing::ElementsAre(std::nullopt, std::nullopt, 5, 5));
}

TEST(Limits, TheNodeLimitIsExactOnSequential) {
    for (const std::uint64_t limit : {0, 1, 2, 1000, 2056, 2057, 2058}) {
        const Result result =
            count_solutions(queens(8), {.engine = Engine::sequential, .node_limit = limit});
        EXPECT_EQ(result.nodes, std::min<std::uint64_t>(limit, 2057));
        EXPECT_EQ(result.status, limit < 2057 ? Status::node_limit : Status::complete);
    }
}

TEST(Limits, TheNodeLimitIsPassedByASliceAThreadAtMost) {
    for (const Engine engine : local_engines) {
        const Result result = count_solutions(
            endless_tree(), {.engine = engine, .threads = 4, .node_limit = 100'000});
        EXPECT_EQ(result.status, Status::node_limit);
        EXPECT_GE(result.nodes, 100'000);
        EXPECT_LE(result.nodes, 100'000 + 4 * 2048);
        EXPECT_GT(result.solutions, 0);
    }
}

// Each node takes 1 ms or more, so 4 threads can enter 80 within the limit, and few after it.
TEST(Limits, TheTimeLimitStopsSlowNodesPromptly) {
    const FullTree slow = endless_tree([](int) { std::this_thread::sleep_for(1ms); });
    for (const Engine engine : local_engines) {
        const Result result =
            count_solutions(slow, {.engine = engine, .threads = 4, .time_limit = 20ms});
        EXPECT_EQ(result.status, Status::time_limit);
        EXPECT_LE(result.nodes, engine == Engine::sequential ? 25 : 100);
    }
}

TEST(Limits, AStopTokenStopsEveryEngine) {
    for (const Engine engine : local_engines) {
        std::stop_source source;
        std::atomic<int> entered = 0;
        const FullTree tree = endless_tree([&](int) {
            if (++entered == 50'000) source.request_stop();
        });
        const Options options{.engine = engine, .threads = 3, .stop = source.get_token()};
        const Result result = count_solutions(tree, options);
        EXPECT_EQ(result.status, Status::stopped);
        EXPECT_EQ(result.nodes, entered);
        EXPECT_EQ(count_solutions(tree, options).nodes, 0);
    }
}

TEST(Limits, TheLargestLimitsAreNoLimits) {
    const Options options{.time_limit = std::chrono::nanoseconds::max(), .node_limit = UINT64_MAX};
    EXPECT_EQ(count_solutions(queens(8), options).solutions, 92);
}

TEST(Limits, AStoppedBestGivesWhatItHas) {
    const PlainTree tree{{.seed = 1, .height = 40, .most_children = 5, .nodes_per_solution = 20}};
    for (const Engine engine : local_engines) {
        const auto best = find_best(tree, {.engine = engine, .node_limit = 2000});
        EXPECT_EQ(best.status, Status::node_limit);
        EXPECT_EQ(best.objective, best.solution.value().gain);
    }
}

template <class P>
std::string complaint(const P& problem, const Options& options) {
    try {
        count_solutions(problem, options);
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "none";
}

// It remembers only its root, below which are two long chains.
struct RemembersTheRoot {
    using Node = int;
    mutable std::atomic<bool> has_seen_root = false;

    Node root() const { return 0; }
    bool is_solution(Node /*node*/) const { return false; }
    void expand(Node node, auto&& child) const {
        if (node == 0 && has_seen_root.exchange(true)) return;
        if (node == 0) child(1);
        if (node < 1'000'000) child(node + 1);
    }
};

TEST(FindFirst, IsNotSharedIfOnlyShallowNodesAreRemembered) {
    EXPECT_THAT([] { find_first(RemembersTheRoot{}, {.threads = 2}); },
                testing::ThrowsMessage<std::logic_error>(testing::HasSubstr("remembers")));
}

TEST(Traits, EachRowStandsAtItsEnumerator) {
    for (const GoalTraits& row : all_goals()) EXPECT_EQ(&traits_of(row.goal), &row);
    for (const EngineTraits& row : all_engines()) EXPECT_EQ(&traits_of(row.engine), &row);
}

TEST(Options, BadOnesAreRefusedByName) {
    using testing::HasSubstr;
    EXPECT_THAT(complaint(queens(4), {.engine = static_cast<Engine>(-1)}), HasSubstr("engine"));
    EXPECT_THAT(complaint(queens(4), {.threads = -1}), HasSubstr("threads"));
    EXPECT_THAT(complaint(queens(4), {.threads = max_threads + 1}), HasSubstr("threads"));
    EXPECT_THAT(complaint(queens(4), {.depth = -1}), HasSubstr("depth"));
    EXPECT_THAT(complaint(queens(4), {.time_limit = -1s}), HasSubstr("time_limit"));
    EXPECT_THAT(complaint(queens(4), {.engine = Engine::mpi}), HasSubstr("MpiWorld"));
    EXPECT_THAT(complaint(queens(4), {.sync_output = [] { return 0; }}), HasSubstr("both"));
}

}  // namespace
