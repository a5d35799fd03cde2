// Known values for searches in passes. The matrix has their combinations.
#include <coppice/parallel/passes.hpp>

#include "problems.hpp"
#include "random_tree.hpp"
#include "scratch.hpp"

#include <gmock/gmock.h>

namespace {

using namespace coppice;
using namespace coppice::test;
using testing::ElementsAre;

const Options in_order{.engine = Engine::sequential};

// An endless tree, in which each letter costs 1 and one word is the goal.
struct Spelling {
    struct Node {
        std::uint32_t word;  // its letters are the bits after the first 1
        std::int32_t length;
    };
    static constexpr bool minimise = true;
    std::uint32_t goal;

    Node root() const { return {1, 0}; }
    bool is_solution(const Node& node) const { return node.word == goal; }
    int objective(const Node& node) const { return node.length; }
    int bound(const Node& node) const { return node.length + 1; }
    std::uint32_t choices(const Node& /*node*/) const { return 3; }
    Node child(const Node& node, std::uint32_t bit) const {
        return {2 * node.word + bit - 1, node.length + 1};
    }
};

struct SpellingOnVectors : Spelling {
    static constexpr bool any_order = true;
};

// A full binary tree, whose leaves are numbered from the left.
struct Leaves {
    using Node = Spelling::Node;
    int height;
    std::uint32_t wanted;

    Node root() const { return {0, 0}; }
    bool is_solution(const Node& node) const {
        return node.length == height && node.word == wanted;
    }
    void expand(const Node& node, auto&& child) const {
        if (node.length == height) return;
        const std::uint32_t first = child.random(2U);
        for (const std::uint32_t bit : {first, 1 - first})
            child(Node{2 * node.word + bit, node.length + 1});
    }
};

TEST(Deepening, EachPassEntersTheTreeToItsLimit) {
    for (const Engine engine : local_engines) {
        const auto best = find_best(Deepening{Spelling{0b11111}}, {.engine = engine});
        EXPECT_EQ(best.objective, 4);
        EXPECT_THAT(best.passes, ElementsAre(Pass{1, 3}, Pass{2, 7}, Pass{3, 15}, testing::_));
    }
}

TEST(Deepening, VectorsMakeTheSamePassesAndIgnoreTheClock) {
    const Deepening problem{SpellingOnVectors{{0b10'1101'0110'1101'0011}}};
    const auto best = find_best(problem, in_order);
    EXPECT_EQ(best.objective, 17);
    EXPECT_GT(best.vector_nodes, best.nodes / 2);
    ASSERT_EQ(best.passes.size(), 17);
    for (int limit = 1; limit < 17; ++limit)
        EXPECT_EQ(best.passes[limit - 1].nodes, (2 << limit) - 1);

    Options watched = in_order;
    watched.time_limit = std::chrono::hours(1);
    EXPECT_EQ(find_best(problem, watched).passes, best.passes);
}

// Every bound differs, so the best one that was pruned would admit one more node in each pass.
TEST(Deepening, RealCostsNeedFewPasses) {
    struct Costly : Spelling {
        double objective(const Node& node) const { return node.word + 0.5; }
        double bound(const Node& node) const { return objective(node); }
    };
    const auto best = find_best(Deepening{Costly{{100'000}}}, in_order);
    EXPECT_EQ(best.objective, 100'000.5);
    EXPECT_LT(best.passes.size(), 40);
    EXPECT_LT(best.nodes, 2'000'000);
}

// With k departures, level d has the sum of C(d, i) up to i = k nodes.
TEST(LimitedDiscrepancy, EntersThePathsWithSoManyDepartures) {
    for (const Engine engine : local_engines) {
        const auto none = find_any(LimitedDiscrepancy{Leaves{3, 99}}, {.engine = engine});
        EXPECT_EQ(none.status, Status::complete);
        EXPECT_FALSE(none.solution);
        EXPECT_THAT(none.passes, ElementsAre(Pass{0, 4}, Pass{1, 10}, Pass{2, 14}, Pass{3, 15}));
    }
    const auto found = find_any(LimitedDiscrepancy{Leaves{20, 1 << 19 | 1 << 7}});
    EXPECT_EQ(found.solution.value().word, 1 << 19 | 1 << 7);
    EXPECT_EQ(found.passes.back().limit, 2);
}

TEST(Restarts, FollowLubysSequenceUntilAPassFinishes) {
    Restarts original{Leaves{3, 99}, 4};
    const auto none = find_any(Restarts<Leaves>(original), in_order);  // a copy keeps the unit
    EXPECT_EQ(none.status, Status::complete);
    EXPECT_THAT(none.passes, ElementsAre(Pass{4, 4}, Pass{4, 4}, Pass{8, 8}, Pass{4, 4}, Pass{4, 4},
                                         Pass{8, 8}, Pass{16, 15}));
}

TEST(Restarts, ASeedRepeatsItsSearchAlsoThroughCheckpoints) {
    const Restarts problem{Leaves{10, 700}, 16};
    std::set<std::uint64_t> counts;
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        const Scratch folder;
        Options options{.engine = Engine::sequential, .seed = seed};
        const auto whole = find_any(problem, options);
        counts.insert(whole.nodes);
        options.checkpoint = folder / "search";
        options.checkpoint_key = "leaves";
        options.node_limit = whole.nodes / 3;
        while (find_any(problem, options).status != Status::complete) {
        }
        EXPECT_EQ(find_any(problem, options).passes, whole.passes);
        ++options.seed;
        EXPECT_THROW(find_any(problem, options), std::invalid_argument);
    }
    EXPECT_EQ(counts.size(), 5);
}

// Its array has room only for the paths that a limit allows.
TEST(Deepening, NothingWalksBeyondTheLimit) {
    struct Careful : Spelling {
        std::uint32_t choices(const Node& node) const {
            EXPECT_LT(node.length, 12);
            return 3;
        }
    };
    const Scratch folder;
    const Options stored{.checkpoint = folder / "search", .checkpoint_key = "word"};
    EXPECT_EQ(find_best(Deepening{Careful{{1 << 12}}}, stored).objective, 12);
}

TEST(Passes, AProblemThatRemembersIsRefused) {
    const PlainTree tree{{.seed = 1,
                          .height = 6,
                          .most_children = 3,
                          .nodes_per_solution = 1000,
                          .remembers = true}};
    EXPECT_THAT([&] { find_any(LimitedDiscrepancy{tree}, in_order); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("remembers")));
}

TEST(Passes, RandomIsZeroOutsideRestartsAndFirstIsRefused) {
    EXPECT_EQ(find_any(Leaves{10, 0}, {.engine = Engine::sequential, .seed = 7}).nodes, 11);
    EXPECT_THROW(find_first(Restarts{Leaves{3, 0}}), std::invalid_argument);
}

}  // namespace
