// Known values for merging, wide counts and real objectives. The matrix has their combinations.
#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/analysis/estimate.hpp>

#include "dominoes.hpp"
#include "problems.hpp"
#include "scratch.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

namespace {

using namespace coppice;
using namespace coppice::test;
using namespace std::chrono_literals;

const Options on_one_thread{.engine = Engine::sequential};

TEST(Merging, CountsTheTilingsOfOeisA004003) {
    for (const Engine engine : local_engines) {
        const Options options{.engine = engine, .threads = 3};
        EXPECT_EQ(count_solutions(Dominoes{10}, options).solutions, 258'584'046'368);
        EXPECT_EQ(count_solutions(DominoesInPlace{{10}}, options).solutions, 258'584'046'368);
    }
    EXPECT_EQ(to_string(count_wide(Dominoes{14}).solutions), "112202208776036178000000");
}

TEST(Merging, AProfileHasTheNodesOfTheSearchWhenTheTableIsFull) {
    const Options small{.engine = Engine::sequential, .table_bytes = 4096};
    const Dominoes board{8};
    detail::SearchOf<Dominoes, detail::CountGoal> search(board, Goal::count);
    const std::vector<std::uint64_t> nodes = count_depths(search, small).nodes;
    EXPECT_EQ(std::reduce(nodes.begin(), nodes.end()), count_solutions(board, small).nodes);
}

// The tilings of 2 x n are the Fibonacci numbers, and there are 2n states or so.
TEST(Merging, ACountPastItsTypeIsAnError) {
    EXPECT_EQ(count_solutions(Dominoes{92, 2}).solutions, 12'200'160'415'121'876'738U);
    EXPECT_THROW(count_solutions(Dominoes{93, 2}), std::overflow_error);
    EXPECT_EQ(to_string(count_wide(Dominoes{185, 2}).solutions),
              "332825110087067562321196029789634457848");
    for (const Engine engine : local_engines) {
        EXPECT_THROW(count_wide(Dominoes{186, 2}, {.engine = engine}), std::overflow_error);
        EXPECT_THROW(count_wide(DominoesInPlace{{186, 2}}, {.engine = engine}),
                     std::overflow_error);
    }
}

struct Unsolvable : Dominoes {
    bool is_solution(const Node& /*node*/) const { return false; }
    void expand(const Node& node, auto&& child) const {
        if (node.cell < rows * columns) Dominoes::expand(node, child);
    }
};

TEST(Merging, ATreeTooDeepForAThreadsStackEntersEachStateOnce) {
    EXPECT_LT(count_solutions(Unsolvable{{20'000, 2}}, on_one_thread).nodes, 4 * 20'000);
}

TEST(Merging, ATableGrowsUpToItsCapAndAFullOneOnlyCostsNodes) {
    Options options = on_one_thread;
    const Result roomy = count_solutions(Dominoes{8}, options);
    EXPECT_LT(count_solutions(Dominoes{4}, options).table_bytes, 10'000);
    EXPECT_GT(roomy.table_bytes, 20'000);
    options.table_bytes = 10'000;
    const Result cramped = count_solutions(Dominoes{8}, options);
    EXPECT_EQ(cramped.solutions, 12'988'816);
    EXPECT_LE(cramped.table_bytes, options.table_bytes);
    EXPECT_GT(cramped.nodes, roomy.nodes);
    options.merge = false;
    EXPECT_EQ(count_solutions(Dominoes{4}, options).table_bytes, 0);
}

TEST(Merging, AWideCountSurvivesACheckpoint) {
    const Scratch folder;
    const Options options{.engine = Engine::sequential,
                          .node_limit = 370,
                          .checkpoint = folder / "search",
                          .checkpoint_key = "dominoes"};
    const auto part = count_wide(Dominoes{150, 2}, options);
    EXPECT_GT(part.solutions, UINT64_MAX);
    EXPECT_EQ(part.status, Status::node_limit);
    Options unlimited = options;
    unlimited.node_limit.reset();
    EXPECT_EQ(to_string(count_wide(Dominoes{150, 2}, unlimited).solutions),
              "16130531424904581415797907386349");
}

TEST(Merging, ANodeWithNoKeyIsNotMerged) {
    struct OnlyAtTheTop : Dominoes {
        std::optional<std::uint64_t> merge_key(const Node& node) const {
            return node.cell < 18 ? std::optional(Dominoes::merge_key(node)) : std::nullopt;
        }
    };
    const Result partly = count_solutions(OnlyAtTheTop{{6}}, on_one_thread);
    EXPECT_EQ(partly.solutions, 6728);
    EXPECT_GT(partly.nodes, count_solutions(Dominoes{6}, on_one_thread).nodes);
    EXPECT_LT(partly.nodes, count_solutions(Dominoes{6}, {.merge = false}).nodes);
}

TEST(Merging, AnEstimateIsOnlyAnUpperBound) {
    const Dominoes board{24};
    detail::SearchOf<Dominoes, detail::CountGoal> search(board, Goal::count);
    EXPECT_TRUE(estimate(search, 1, 3ms).is_upper_bound);
}

// The root's children, which have these objectives. Each has a bound that is `slack` above it.
template <class Objective>
struct Offers {
    using Node = int;
    std::vector<Objective> offers;
    double slack = 0;

    Node root() const { return -1; }
    bool is_solution(Node node) const { return node >= std::ssize(offers); }
    Objective objective(Node node) const { return offers[node - offers.size()]; }
    double bound(Node node) const { return node < 0 ? HUGE_VAL : offers[node] + slack; }
    void expand(Node node, auto&& child) const {
        if (node >= 0) return child(node + static_cast<int>(offers.size()));
        for (int i = 0; i < std::ssize(offers); ++i) child(i);
    }
};

TEST(RealObjectives, KeepTheirOrderAndEveryBit) {
    const std::vector<double> rising{-1e300, -2.5, -1e-300, 0, 5e-324, 0.1, 0.1 + 2e-17, 1e300};
    for (auto last = rising.begin(); last != rising.end(); ++last) {
        EXPECT_EQ(find_best(Offers<double>{{rising.begin(), last + 1}}).objective, *last);
        EXPECT_EQ(
            find_best(Offers<double>{{std::reverse_iterator(last + 1), rising.rend()}}).objective,
            *last);
    }
}

TEST(RealObjectives, AnInitialBoundMayHaveAFraction) {
    EXPECT_EQ(find_best(Offers<double>{{2.5}}, {.initial_bound = 2.25}).objective, 2.5);
    EXPECT_FALSE(find_best(Offers<double>{{2.5}}, {.initial_bound = 2.5}).objective);
    EXPECT_EQ(find_best(Offers<int>{{3}}, {.initial_bound = 2.5}).objective, 3);
    EXPECT_FALSE(find_best(Offers<int>{{3}}, {.initial_bound = 3.5}).objective);
}

TEST(RealObjectives, ARealBoundOnWholeObjectivesLosesNothingToRounding) {
    EXPECT_EQ(find_best(Offers<int>{{4, 5}, -1e-9}, on_one_thread).objective, 5);
}

TEST(RealObjectives, NotANumberIsAnError) {
    for (const Engine engine : local_engines) {
        const Options options{.engine = engine};
        EXPECT_THROW(find_best(Offers<double>{{HUGE_VAL}}, options), std::invalid_argument);
        EXPECT_THROW(find_best(Offers<double>{{1}, NAN}, options), std::invalid_argument);
    }
    EXPECT_THROW(find_best(Offers<double>{{1}}, {.initial_bound = NAN}), std::invalid_argument);
}

}  // namespace
