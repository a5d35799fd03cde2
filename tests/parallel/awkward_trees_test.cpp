#include "problems.hpp"

#include <gtest/gtest.h>

#include <atomic>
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
