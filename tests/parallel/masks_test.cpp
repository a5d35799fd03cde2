// The vector walker against the scalar one. guarantees.hpp holds problems by masks to the same
// promises as any other.
#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/analysis/estimate.hpp>
#include <coppice/parallel/supervise/audit.hpp>
#include <coppice/parallel/supervise/run.hpp>

#include "problems.hpp"
#include "random_tree.hpp"

#include <gmock/gmock.h>

namespace masks_test {
namespace {

using namespace coppice;
using namespace coppice::test;
using namespace std::chrono_literals;

constexpr Engine sequential = Engine::sequential;

// Each test runs on the portable path, and on this processor's best.
class Masks : public testing::TestWithParam<bool> {
protected:
    template <Problem P>
    Result count_in_blocks(const P& problem, const Options& options = {.engine = sequential}) {
        detail::SearchOf<P, detail::CountGoal> search(problem, Goal::count);
        return detail::narrowed(
            run(search, options, {.tuning = {.is_eager = true, .is_portable = GetParam()}}));
    }

    template <Problem P>
    void expect_as_scalar(const P& problem, std::optional<std::uint64_t> limit = std::nullopt) {
        Options options{.engine = sequential, .node_limit = limit};
        const Result blocks = count_in_blocks(problem, options);
        options.simd = false;
        const Result scalar = count_solutions(problem, options);
        EXPECT_EQ(std::tuple(blocks.status, blocks.nodes), std::tuple(scalar.status, scalar.nodes));
        EXPECT_TRUE(blocks.solutions == scalar.solutions || scalar.status != Status::complete);
        vector_nodes += blocks.vector_nodes;
    }

    std::uint64_t vector_nodes = 0;
};

// `width` random trees below one root. A solution is worth `heaviest`, or less if that is odd.
template <class Word, class Mask>
struct Forest {
    struct Node {
        Word id, depth;
    };
    int width;
    Word height;
    std::uint64_t heaviest = 5;

    Node root() const { return {}; }
    void expand_root(auto&& visit) const {
        for (int i = 0; i < width; ++i) visit(Node{static_cast<Word>(mix(i)), 1});
    }

    bool is_solution(const Node& node) const { return node.depth > 1 && node.id % 7 == 0; }
    std::uint64_t weight(const Node& node) const {
        EXPECT_TRUE(is_solution(node));
        return heaviest - heaviest % 2 * (node.id % heaviest);
    }
    Mask choices(const Node& node) const {
        EXPECT_FALSE(is_solution(node));
        constexpr Mask ends = Mask{0b101} << (8 * sizeof(Mask) - 3) | 0b11;
        return node.depth < height ? mix(node.id) & ends : 0;
    }
    Node child(const Node& node, Mask bit) const {
        return {static_cast<Word>(mix(node.id + mix(bit))), node.depth + 1};
    }
};

using Narrow = Forest<std::uint32_t, std::uint32_t>;

TEST_P(Masks, AtTheEdgesOfGroupsBlocksAndTheStack) {
    for (const int edge : {1, 8, 32, 64, 128, 256, 512, 8272}) {
        for (const int width : {edge - 1, edge, edge + 1}) {
            SCOPED_TRACE(width);
            expect_as_scalar(Narrow{width, 4});
            expect_as_scalar(Forest<std::uint32_t, std::uint64_t>{width, 3});
            expect_as_scalar(Forest<std::uint64_t, std::uint32_t>{width, 3});
        }
    }
    EXPECT_GT(vector_nodes, 500'000);
}

TEST_P(Masks, ANodeLimitIsExact) {
    const Narrow forest{3, 11};
    const std::uint64_t nodes = count_solutions(forest).nodes;
    for (std::uint64_t limit = 0; limit < nodes; limit += 1 + limit / 16) {
        expect_as_scalar(forest, limit);
    }
    for (const std::uint64_t limit : {nodes - 1, nodes, nodes + 1, UINT64_MAX}) {
        expect_as_scalar(forest, limit);
    }
    expect_as_scalar(MaskQueens{0xffffff}, 300'000);
    EXPECT_GT(vector_nodes, 250'000);
}

// Many paths, far longer than the stack of blocks. Each node on them has a leaf to its right.
struct Combs {
    using Node = int;  // 0 for a leaf

    Node root() const { return 1; }
    bool is_solution(Node depth) const { return depth == 0; }
    unsigned choices(Node depth) const { return depth < 500 ? 3 : 0; }
    Node child(Node depth, unsigned bit) const { return bit == 1 || depth < 10 ? depth + 1 : 0; }
};

TEST_P(Masks, ADeepTreeSpillsOver) {
    EXPECT_EQ(count_in_blocks(Combs{}).solutions, 512 * 490);
    expect_as_scalar(Combs{}, 100'000);
}

TEST_P(Masks, EveryEngineCountsQueens) {
    for (const Engine engine : local_engines) {
        const Result result = count_in_blocks(MaskQueens{0x7ff}, {.engine = engine, .threads = 3});
        EXPECT_EQ(result.solutions, 2680);
        EXPECT_EQ(result.nodes, 166'926);
        EXPECT_GT(result.vector_nodes, 160'000);
        EXPECT_EQ(count_in_blocks(Narrow{40, 8}, {.engine = engine, .threads = 3}).solutions,
                  count_solutions(Narrow{40, 8}, {.simd = false}).solutions);
    }
}

TEST_P(Masks, ATimeLimitStopsBlocks) {
    for (const auto limit : {std::optional<std::uint64_t>(), std::optional(UINT64_MAX)}) {
        const Options options{.engine = sequential, .time_limit = 20ms, .node_limit = limit};
        EXPECT_EQ(count_in_blocks(MaskQueens{0xffffff}, options).status, Status::time_limit);
    }
}

template <bool IsNoexcept>
struct WideRoot : MaskQueens {
    void expand_root(auto&& visit) const noexcept(IsNoexcept) {
        for (std::uint64_t i = 0; !IsNoexcept || i < 3'000'000; ++i) visit(Node{});
    }
};

TEST_P(Masks, ATimeLimitStopsAWideRoot) {
    const Options options{.engine = sequential, .time_limit = 10ms};
    EXPECT_EQ(count_in_blocks(WideRoot<false>{{0xff}}, options).status, Status::time_limit);
    EXPECT_EQ(count_in_blocks(WideRoot<true>{{0xff}}, options).status, Status::time_limit);
}

struct Chain {
    using Node = int;
    mutable std::atomic<int> made = 0;

    Node root() const { return 0; }
    bool is_solution(Node /*depth*/) const { return false; }
    unsigned choices(Node /*depth*/) const { return 1; }
    Node child(Node depth, unsigned /*bit*/) const {
        ++made;
        return depth + 1;
    }
};

TEST_P(Masks, NoNodeIsMadeTwice) {
    const Chain chain;
    EXPECT_EQ(count_in_blocks(chain, {.engine = sequential, .node_limit = 50'000}).nodes, 50'000);
    EXPECT_EQ(chain.made, 50'000);
}

TEST_P(Masks, ACountThatOverflowsThrows) {
    EXPECT_THROW(count_in_blocks(Narrow{100, 6, std::uint64_t{1} << 62}), std::overflow_error);
}

// It throws below the last queen of the first row.
struct FailingQueens : MaskQueens {
    Node child(const Node& node, std::uint32_t bit) const {
        if (node.columns == 0x200) throw std::runtime_error("no luck");
        return MaskQueens::child(node, bit);
    }
};

TEST_P(Masks, AnErrorReachesTheCaller) {
    const FailingQueens problem{{0x3ff}};
    for (const Engine engine : local_engines) {
        EXPECT_THROW(count_in_blocks(problem, {.engine = engine}), std::runtime_error);
    }
    EXPECT_THROW(count_in_blocks(problem, {.engine = sequential, .node_limit = 1'000'000}),
                 std::runtime_error);
}

INSTANTIATE_TEST_SUITE_P(Paths, Masks, testing::Bool());

TEST(MasksOptions, TrialsOfVectorsLeaveTheCountsAlone) {
    for (const bool simd : {true, false}) {
        const Result result =
            count_solutions(MaskQueens{0x7ff}, {.engine = sequential, .simd = simd});
        EXPECT_EQ(result.solutions, 2680);
        EXPECT_EQ(result.nodes, 166'926);
        EXPECT_TRUE(simd || result.vector_nodes == 0);
    }
    EXPECT_EQ(count_solutions(MaskQueens{0xff}).vector_nodes, 0);
}

TEST(MasksOptions, AProblemWithExpandIsNeverReadByMasks) {
    struct Both : Queens {
        std::uint32_t choices(const Node& /*node*/) const { return 0; }
        Node child(const Node& node, std::uint32_t /*bit*/) const { return node; }
    };
    EXPECT_EQ(count_solutions(Both{queens(8)}).solutions, 92);
}

TEST(MasksAnalysis, DepthsAndEstimatesStartWithTheRootsOwnChildren) {
    const Narrow forest{300, 1};
    detail::SearchOf<Narrow, detail::CountGoal> search(forest, Goal::count);
    EXPECT_THAT(count_depths(search, {}).nodes, testing::ElementsAre(1, 300));
    EXPECT_EQ(estimate(search, 1, 1s).nodes.value, 301);
}

// Its children depend on how many have been made.
struct Forgetful : MaskQueens {
    mutable int made = 0;
    Node child(const Node& node, std::uint32_t bit) const {
        return ++made % 50 == 0 ? Node{board} : MaskQueens::child(node, bit);
    }
};

template <Problem P>
std::string audit_of(const P& problem) {
    detail::SearchOf<P, detail::CountGoal> search(problem, Goal::count);
    return audit(search, {}).value_or("sound");
}

TEST(MasksAudit, NoticesAMemberThatDependsOnTheOrderOfCalls) {
    EXPECT_EQ(audit_of(MaskQueens{0xff}), "sound");
    EXPECT_THAT(audit_of(Forgetful{{0xff}}), testing::HasSubstr("order of its calls"));
}

// The time for so many nodes, over that of the scalar walker, at made-up costs.
double relative_time(double nodes, const std::function<double(double done)>& vector_cost) {
    detail::Autotuner tuner;
    double time = 0;
    double done = 0;
    while (done < nodes) {
        const detail::Stint stint = tuner.next_stint();
        const double cost = stint.is_vector ? vector_cost(done) : 1;
        tuner.record(stint, std::chrono::duration<double>(stint.nodes * cost));
        time += (stint.warm_up + stint.nodes) * cost;
        done += stint.warm_up + stint.nodes;
    }
    return time / done;
}

TEST(Autotuner, LosesLittleToTheSlowerWalker) {
    for (double nodes = 1000; nodes < 1e9; nodes *= 1.3) {
        EXPECT_LT(relative_time(nodes, [](double) { return 4; }), 1.05) << nodes;
    }
    EXPECT_LT(relative_time(2e7, [](double) { return 0.1; }), 0.11);
}

TEST(Autotuner, FollowsAChangeInTheTree) {
    EXPECT_LT(relative_time(1e8, [](double done) { return done < 1e7 ? 0.5 : 4; }), 1);
    EXPECT_LT(relative_time(1e8, [](double done) { return done < 1e7 ? 4 : 0.5; }), 0.65);
}

}  // namespace
}  // namespace masks_test
