// What is particular to problems that change one state. guarantees.hpp holds them to the same
// promises as any other.
#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/analysis/estimate.hpp>
#include <coppice/parallel/analysis/predict.hpp>
#include <coppice/parallel/supervise/audit.hpp>

#include "problems.hpp"
#include "random_tree.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <span>

namespace in_place_test {
namespace {

using namespace coppice;
using namespace coppice::test;
using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

class InPlace : public testing::TestWithParam<Engine> {
protected:
    const Options options{.engine = GetParam(), .threads = 2};
};

template <std::size_t Bytes>
struct ArrayQueens {
    static constexpr bool in_place = true;
    struct Node {
        int row = 0;
        std::array<int, 16> column_of{};
        std::array<bool, 32> column{}, left{}, right{};
        std::array<char, Bytes> ballast{};
    };
    int n;
    mutable std::atomic<int> states = 0;

    Node root() const {
        ++states;
        return {};
    }
    bool is_solution(const Node& board) const { return board.row == n; }
    void expand(Node& board, auto&& child) const {
        const int row = board.row++;
        for (int c = 0; c < n; ++c) {
            if (board.column[c] || board.left[row + c] || board.right[n + row - c]) continue;
            board.column[c] = board.left[row + c] = board.right[n + row - c] = true;
            board.column_of[row] = c;
            child(board);
            board.column[c] = board.left[row + c] = board.right[n + row - c] = false;
        }
        --board.row;
    }
};

TEST_P(InPlace, GivesACopyOfTheSolutionsState) {
    const auto found = find_first(ArrayQueens<1>{8}, options);
    EXPECT_EQ(found.solution.value().column_of, (std::array<int, 16>{0, 4, 7, 5, 2, 6, 1, 3}));
}

TEST_P(InPlace, MakesOneLargeStateForEachWorker) {
    const ArrayQueens<16 << 20> problem{11};
    const Result result = count_solutions(problem, options);
    EXPECT_EQ(result.solutions, 2680);
    EXPECT_EQ(result.nodes, 166'926);
    EXPECT_LE(problem.states, 2);
}

// A full tree whose leaves are the solutions. The state cannot be copied.
struct Counter {
    static constexpr bool in_place = true;
    using Node = std::unique_ptr<int>;
    int height;
    int children;

    Node root() const { return std::make_unique<int>(0); }
    bool is_solution(const Node& depth) const { return *depth == height; }
    int solution(const Node& depth) const { return *depth; }
    void expand(Node& depth, auto&& child) const {
        ++*depth;
        for (int i = 0; i < children; ++i) child(depth);
        --*depth;
    }
};

TEST_P(InPlace, AChainAHundredThousandDeep) {
    EXPECT_EQ(count_solutions(Counter{100'000, 1}, options).nodes, 100'001);
    EXPECT_EQ(find_first(Counter{100'000, 1}, options).solution, 100'000);
}

TEST_P(InPlace, AnEndlessChainIsAnError) {
    const auto search = [&] { count_solutions(Counter{-1, 1}, options); };
    EXPECT_THAT(search, ThrowsMessage<std::length_error>(HasSubstr("too deep")));
}

TEST(InPlaceStealing, ARootWithTenMillionLeaves) {
    EXPECT_EQ(count_solutions(Counter{1, 10'000'000}, {.threads = 2}).solutions, 10'000'000);
}

// The root has three children the first time that it is expanded, and then one.
struct Forgetful {
    static constexpr bool in_place = true;
    using Node = int;
    mutable std::atomic<bool> has_begun = false;

    Node root() const { return 0; }
    bool is_solution(Node depth) const { return depth == 1; }
    void expand(Node& depth, auto&& child) const {
        ++depth;
        for (int left = has_begun.exchange(true) ? 1 : 3; left > 0; --left) child(depth);
        --depth;
    }
};

TEST(InPlaceReplay, APathThatRunsOutIsAnError) {
    const auto search = [] { count_solutions(Forgetful{}, {.engine = Engine::cutoff}); };
    EXPECT_THAT(search, ThrowsMessage<std::logic_error>(HasSubstr("remembers")));
}

// Orders of the numbers below n in which no neighbours differ by 1. The unused ones are a sparse
// set, whose undo restores the set but not its order.
struct SparseSet {
    static constexpr bool in_place = true;
    struct Node {
        int unused;
        int last = -2;
        std::array<int, 10> numbers{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    };
    int n;

    Node root() const { return {n}; }
    bool is_solution(const Node& state) const { return state.unused == 0; }
    void expand(Node& state, auto&& child) const {
        const Node before = state;
        for (const int number : std::span(before.numbers).first(before.unused)) {
            if (std::abs(number - before.last) == 1) continue;
            std::swap(*std::ranges::find(state.numbers, number), state.numbers[--state.unused]);
            state.last = number;
            child(state);
            state.last = before.last;
            ++state.unused;
        }
    }
};

TEST_P(InPlace, AnUndoThatRestoresASetButNotItsOrderIsNeverMiscounted) {
    constexpr std::array<std::uint64_t, 3> hertzsprung = {646, 5242, 47'622};  // OEIS A002464
    for (int run = 0; run < 30; ++run) {
        try {
            EXPECT_EQ(count_solutions(SparseSet{7 + run % 3}, options).solutions,
                      hertzsprung[run % 3]);
        } catch (const std::logic_error& refusal) {
            EXPECT_THAT(refusal.what(), HasSubstr("undo"));
            EXPECT_NE(GetParam(), Engine::sequential);
        }
    }
}

// Its second child is made within a handler, whose exception must outlive that child.
struct Handling {
    static constexpr bool in_place = true;
    using Node = int;
    mutable std::atomic<int> lost = 0;

    Node root() const { return 0; }
    bool is_solution(Node depth) const { return depth == 13; }
    void expand(Node& depth, auto&& child) const {
        child(++depth);
        try {
            throw std::runtime_error("a conflict");
        } catch (const std::runtime_error&) {
            const std::exception_ptr own = std::current_exception();
            child(depth);
            lost += std::current_exception() != own;
        }
        --depth;
    }
};

TEST_P(InPlace, AChildWithinAHandlerKeepsItsException) {
    const Handling problem;
    Options watched = options;
    watched.on_progress = [](const SearchProgress&) {};
    watched.progress_every = 200us;
    watched.forecast = true;
    EXPECT_EQ(count_solutions(problem, watched).solutions, 1 << 13);
    EXPECT_EQ(problem.lost, 0);
    EXPECT_FALSE(std::current_exception());
}

enum class Slip { none, undo, order, sharing };

// The lists of different numbers from 0 to 4 that add up to 7.
struct Sums {
    static constexpr bool in_place = true;
    struct Node {
        std::array<bool, 5> used{};
        int sum = 0;
        int visits = 0;
    };
    Slip slip;
    mutable Node shared = {};

    Node root() const { return {}; }
    bool is_solution(const Node& own) const {
        return (slip == Slip::sharing ? shared : own).sum == 7;
    }
    void expand(Node& own, auto&& child) const {
        Node& state = slip == Slip::sharing ? shared : own;
        const int first = slip == Slip::order ? state.visits++ : 0;
        for (int i = 0; i < 5; ++i) {
            const int number = (first + i) % 5;
            if (state.used[number]) continue;
            state.used[number] = true;
            state.sum += number;
            child(own);
            state.sum -= number;
            state.used[number] = slip == Slip::undo && number == 4;
        }
    }
};

std::string audit_of(Slip slip) {
    const Sums problem{slip};
    detail::SearchOf<Sums, detail::CountGoal> search(problem, Goal::count);
    return audit(search, {}).value_or("sound");
}

TEST(InPlaceAudit, NamesTheLikelyCause) {
    EXPECT_EQ(audit_of(Slip::none), "sound");
    EXPECT_THAT(audit_of(Slip::undo), HasSubstr("incomplete undo"));
    EXPECT_THAT(audit_of(Slip::order), HasSubstr("depends on history"));
    EXPECT_THAT(audit_of(Slip::sharing), HasSubstr("shared between threads"));
}

TEST(InPlaceAnalysis, PredictEntersEveryNodeAndCountsTheReplays) {
    const Counter problem{12, 3};
    detail::SearchOf<Counter, detail::CountGoal> search(problem, Goal::count);
    const detail::Prediction eight = predict(search, 8, {}, {});
    EXPECT_EQ(eight.nodes, 797'161);
    EXPECT_GT(8 * eight.makespan, eight.nodes);
    EXPECT_LE(6 * eight.makespan, eight.nodes);
}

TEST(InPlaceAnalysis, DepthsMatchAPlainRecursion) {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const InPlaceTree<PlainTree> problem{{shape_from(seed)}};
        detail::SearchOf<InPlaceTree<PlainTree>, detail::CountGoal> search(problem, Goal::count);
        EXPECT_EQ(count_depths(search, {}).nodes, truth_of(problem.tree).nodes_by_depth);
    }
}

TEST(InPlaceAnalysis, AnEstimateIsWithinAPercentOnAFullTree) {
    const Counter problem{30, 3};
    detail::SearchOf<Counter, detail::CountGoal> search(problem, Goal::count);
    EXPECT_NEAR(estimate(search, 1, 300ms).nodes.value / ((std::pow(3, 31) - 1) / 2), 1, 0.01);
}

INSTANTIATE_TEST_SUITE_P(Engines, InPlace, testing::ValuesIn(local_engines));

}  // namespace
}  // namespace in_place_test
