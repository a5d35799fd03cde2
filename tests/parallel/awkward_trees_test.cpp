#include "problems.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <climits>
#include <memory>
#include <stdexcept>
#include <thread>
#include <vector>

namespace {

using namespace coppice;
using namespace coppice::test;
using namespace std::chrono_literals;

class AwkwardTrees : public testing::TestWithParam<Engine> {
protected:
    const Options options{.engine = GetParam(), .threads = 2};
};

TEST_P(AwkwardTrees, AChainTenMillionDeep) {
    const Result result = count_solutions(FullTree{10'000'000, 1}, options);
    EXPECT_EQ(result.nodes, 10'000'001);
    EXPECT_EQ(result.solutions, 1);
}

// A chain. At some depths, which repeat, ten leaves come before its next node.
template <bool InPlace>
struct Caterpillar {
    static constexpr bool in_place = InPlace;
    using Node = int;

    int length;
    std::vector<bool> has_legs;

    Node root() const { return 0; }
    bool is_solution(Node depth) const { return depth == length; }
    void expand(Node depth, auto&& child) const {
        if (depth < 0) return;
        Node leaf = -1;
        for (int i = 0; i < 10 && has_legs[(depth + 1) % has_legs.size()]; ++i) child(leaf);
        Node next = depth + 1;
        child(next);
    }
};

// The legs lie wherever a walker checks its stack.
TEST(DeepTrees, RunsOfLeavesDoNotOverflowTheStack) {
    const Options alone{.engine = Engine::sequential};
    const Caterpillar<false> by_value{140'000, {true, false, false, true, false, true, false}};
    EXPECT_EQ(find_first(by_value, alone).nodes, 1 + 140'000 + 60'000 * 10);
    EXPECT_THROW(count_solutions(Caterpillar<true>{INT_MAX, {true, false}}, alone),
                 std::length_error);
}

TEST_P(AwkwardTrees, ANodeAfterARunOfLeaves) {
    EXPECT_EQ(count_solutions(Caterpillar<false>{20, {true}}, options).nodes, 221);
    EXPECT_EQ(find_first(Caterpillar<true>{20, {true}}, options).solution, 20);
}

struct Fan {
    using Node = int;
    Node root() const { return 0; }
    bool is_solution(Node node) const { return node > 999'990; }
    void expand(Node node, auto&& child) const {
        for (int i = 1; node == 0 && i <= 1'000'000; ++i) child(i);
    }
};

TEST_P(AwkwardTrees, ANodeWithAMillionChildren) {
    const Result result = count_solutions(Fan{}, options);
    EXPECT_EQ(result.nodes, 1'000'001);
    EXPECT_EQ(result.solutions, 10);
}

TEST(WideTrees, StealingFindsTheFirstAmongAMillionChildren) {
    EXPECT_EQ(find_first(Fan{}, {.threads = 2}).solution, 999'991);
}

// Two wide levels, of nodes that count how many of them exist at once.
struct WideLevels {
    struct Node {
        int depth, number;
        std::shared_ptr<int> token;
    };
    std::shared_ptr<int> token = std::make_shared<int>();
    mutable std::atomic<long> most_nodes = 0;

    Node root() const { return {0, 0, token}; }
    bool is_solution(const Node& node) const {
        return node.depth == 2 && node.number % 1000 == 999;
    }
    void expand(const Node& node, auto&& child) const {
        const bool is_wide =
            node.depth == 0 || (node.depth == 1 && node.number % 500'000 == 499'999);
        for (int i = 0; is_wide && i < 1'000'000; ++i) {
            child(Node{node.depth + 1, node.depth * node.number + i, token});
            if (i % 1024 == 0) most_nodes = std::max(most_nodes.load(), token.use_count());
        }
    }
};

TEST(WideTrees, StealingStoresOnlyPartOfALevel) {
    for (const int threads : {1, 2, 5}) {
        const WideLevels tree;
        const Result result = count_solutions(tree, {.threads = threads});
        EXPECT_EQ(result.nodes, 3'000'001);
        EXPECT_EQ(result.solutions, 2000);
        EXPECT_EQ(find_first(tree, {.threads = threads}).solution.value().number, 499'999);
        EXPECT_LT(tree.most_nodes, 300'000);
    }
}

// A slow chain leads to the solution. The tree on its right has no end, and ever more open nodes.
struct EndlessOnTheRight {
    struct Node {
        int depth;
        bool is_on_chain;
        std::array<char, 1024> ballast;
    };
    mutable std::atomic<int> entered_on_right = 0;

    Node root() const { return {0, true, {}}; }
    bool is_solution(const Node& node) const { return node.is_on_chain && node.depth == 500; }
    void expand(const Node& node, auto&& child) const {
        if (node.is_on_chain) {
            std::this_thread::sleep_for(1ms);
        } else {
            ++entered_on_right;
        }
        child(Node{node.depth + 1, node.is_on_chain, {}});
        if (node.depth == 0 || !node.is_on_chain) child(Node{node.depth + 1, false, {}});
    }
};

TEST(WorkAhead, TakesBoundedMemory) {
    const EndlessOnTheRight tree;
    EXPECT_EQ(find_first(tree, {.threads = 2}).solution.value().depth, 500);
    EXPECT_LT(tree.entered_on_right, 64 * 1024);
}

// Neither memory nor patience would last to the end of one level.
template <bool InPlace>
struct Boundless {
    static constexpr bool in_place = InPlace;
    using Node = int;
    int solution_depth = -1;

    Node root() const { return 0; }
    bool is_solution(Node depth) const { return depth == solution_depth; }
    void expand(Node depth, auto&& child) const {
        Node next = depth + 1;
        for (std::uint64_t i = 0; depth < 3 && i < UINT64_MAX; ++i) child(next);
    }
};

TEST_P(AwkwardTrees, ATimeLimitEndsATreeOfBoundlessWidth) {
    const Options limited{.engine = GetParam(), .threads = 2, .time_limit = 20ms};
    EXPECT_EQ(count_solutions(Boundless<false>{}, limited).status, Status::time_limit);
    EXPECT_EQ(count_solutions(Boundless<true>{}, limited).status, Status::time_limit);
}

TEST(WideTrees, ANodeLimitOrAHitEndsATreeOfBoundlessWidth) {
    const Options limited{.engine = Engine::sequential, .node_limit = 10};
    EXPECT_EQ(count_solutions(Boundless<false>{}, limited).nodes, 10);
    EXPECT_EQ(count_solutions(Boundless<true>{}, limited).nodes, 10);
    EXPECT_EQ(find_first(Boundless<false>{3}, limited).solution, 3);
    EXPECT_EQ(find_first(Boundless<true>{3}, limited).solution, 3);
}

// The first child is a solution, and each child takes a while to make.
template <bool InPlace>
struct SlowSiblings {
    static constexpr bool in_place = InPlace;
    using Node = int;
    int* made;

    Node root() const { return 0; }
    bool is_solution(Node node) const { return node == 1; }
    void expand(Node /*root*/, auto&& child) const {
        for (Node node = 1; node <= 1000; ++node) {
            std::this_thread::sleep_for(1ms);
            ++*made;
            child(node);
        }
    }
};

TEST(WideTrees, ASlowLoopEndsWithTheChildAfterAHit) {
    int made = 0;
    EXPECT_EQ(find_first(SlowSiblings<false>{&made}, {.engine = Engine::sequential}).solution, 1);
    EXPECT_EQ(std::exchange(made, 0), 2);
    EXPECT_EQ(find_first(SlowSiblings<true>{&made}, {.engine = Engine::sequential}).solution, 1);
    EXPECT_EQ(made, 2);
}

// The thread that is ahead slows down, so the shares depend on the engine and not on the machine.
TEST_P(AwkwardTrees, TwoThreadsShareTwoHundredSlowNodes) {
    const bool is_parallel = traits_of(GetParam()).is_parallel;
    const std::thread::id caller = std::this_thread::get_id();
    std::array<std::atomic<int>, 2> entered{};  // by the caller, and by the other thread
    const FullTree tree{1, 200, [&](int) {
                            const int own = std::this_thread::get_id() == caller ? 0 : 1;
                            const int lead = ++entered[own] - entered[1 - own];
                            std::this_thread::sleep_for(is_parallel && lead > 2 ? 20ms : 1ms);
                        }};
    const Result result = count_solutions(tree, {.engine = GetParam(), .threads = 2, .depth = 1});
    EXPECT_EQ(result.solutions, 200);
    EXPECT_EQ(result.threads_used, is_parallel ? 2 : 1);
    EXPECT_NEAR(entered[0], is_parallel ? 100 : 201, is_parallel ? 10 : 0);
}

// A spine with one leaf at each step.
template <std::size_t Bytes>
struct Comb {
    struct Node {
        int depth;
        std::array<char, Bytes> marks;
    };
    int height;

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.marks.back() == 1; }
    void expand(const Node& node, auto&& child) const {
        Node next = node;
        if (++next.depth < height) child(next);
        next.marks.back() = 1;
        child(next);
    }
};

TEST_P(AwkwardTrees, LargeNodes) {
    EXPECT_EQ(count_solutions(Comb<4096>{5000}, options).solutions, 5000);
    EXPECT_EQ(find_first(Comb<4096>{5000}, options).solution.value().depth, 5000);
    EXPECT_EQ(count_solutions(Comb<100'000>{100}, options).solutions, 100);
}

TEST_P(AwkwardTrees, NodesOfAMebibyte) {
    EXPECT_EQ(count_solutions(Comb<1 << 20>{20}, options).solutions, 20);
}

// All words of 12 letters from two. Each node shares the token, whose count shows any leak.
struct Words {
    struct Node {
        std::vector<int> letters;
        std::shared_ptr<int> token;
    };
    std::vector<int> poison = {-1};
    std::shared_ptr<int> token = std::make_shared<int>();

    Node root() const { return {{}, token}; }
    bool is_solution(const Node& node) const { return node.letters.size() == 12; }
    void expand(const Node& node, auto&& child) const {
        if (node.letters == poison) throw std::out_of_range("poison");
        for (const int letter : {0, 1}) {
            Node next = node;
            next.letters.push_back(letter);
            child(std::move(next));
        }
    }
};

TEST_P(AwkwardTrees, NodesThatOwnMemory) {
    const Words words;
    EXPECT_EQ(count_solutions(words, options).solutions, 4096);
    EXPECT_EQ(find_first(words, options).solution.value().letters, std::vector<int>(12, 0));
    EXPECT_EQ(words.token.use_count(), 1);
}

TEST_P(AwkwardTrees, AnExceptionReachesTheCallerAndNothingLeaks) {
    const Words words{.poison = {1, 0, 1, 1, 0}};
    EXPECT_THROW(count_solutions(words, options), std::out_of_range);
    EXPECT_TRUE(find_first(words, options).solution);
    const auto refuse = [](const Words::Node&) { throw 7; };
    EXPECT_THROW(for_each_solution(Words{.token = words.token}, refuse, options), int);
    EXPECT_EQ(words.token.use_count(), 1);
}

TEST_P(AwkwardTrees, AnExceptionStopsTheOtherThreads) {
    std::atomic<int> entered = 0;
    const FullTree tree = endless_tree([&](int) {
        if (++entered == 100'000) throw std::out_of_range("enough");
    });
    EXPECT_THROW(count_solutions(tree, options), std::out_of_range);
}

TEST_P(AwkwardTrees, AHitStopsTheOtherThreads) {
    EXPECT_EQ(find_first(endless_tree(), options).solution, 60);
    EXPECT_EQ(find_any(endless_tree(), options).solution, 60);
}

TEST_P(AwkwardTrees, ARootThatIsASolution) {
    EXPECT_EQ(count_solutions(FullTree{0, 2}, options).solutions, 1);
    EXPECT_EQ(find_first(FullTree{0, 2}, options).solution, 0);
}

TEST_P(AwkwardTrees, AnEmptyTree) {
    const auto found = find_first(FullTree{1, 0}, options);
    EXPECT_EQ(found.status, Status::complete);
    EXPECT_EQ(found.nodes, 1);
    EXPECT_FALSE(found.solution);
}

INSTANTIATE_TEST_SUITE_P(EveryEngine, AwkwardTrees, testing::ValuesIn(local_engines));

}  // namespace
