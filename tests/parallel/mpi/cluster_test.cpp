// Every rank runs every test, and checks the result that it was given.
#include <coppice/parallel/mpi/world.hpp>
#include <coppice/parallel/runtime/observer.hpp>

#include "guarantees.hpp"
#include "problems.hpp"
#include "scratch.hpp"

#include <gtest/gtest.h>

namespace {

using namespace coppice;
using namespace coppice::test;
using namespace std::chrono_literals;

MpiWorld* world = nullptr;

Options on_cluster(int threads = 1) {
    return {.engine = Engine::mpi, .threads = threads, .cluster = world};
}

Runner runner_with(const Options& options) {
    return {[options](detail::Search& search) { return detail::run(search, options); },
            world->rank() == 0};
}

// Naps make a small tree last long enough to be passed around.
Shape slow_shape(std::uint64_t seed) {
    Shape shape = shape_from(seed);
    shape.nap = 300us;
    return shape;
}

TEST(Cluster, BroadcastsAnyBytes) {
    for (const std::string& bytes : {std::string(), std::string(300'000, '\0') + "end"}) {
        EXPECT_EQ(world->broadcast(world->rank() == 0 ? bytes : "unheard"), bytes);
    }
}

TEST(Cluster, AgreesWithAPlainRecursion) {
    int shared = 0;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        const int threads = seed % 3 == 0 ? 2 : 1;
        const Result result = check_every_goal(slow_shape(seed), runner_with(on_cluster(threads)));
        if (result.threads_used > threads) ++shared;
    }
    EXPECT_EQ(shared > 0, world->ranks() > 1);
}

TEST(Cluster, TheLeftmostOfAHitAndAnErrorDecides) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        check_errors(slow_shape(seed), runner_with(on_cluster()));
    }
}

TEST(Cluster, ALimitNeverGivesAWrongAnswer) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Options options = on_cluster();
        options.node_limit = mix(seed) % 300;
        check_limited(slow_shape(seed), runner_with(options));
    }
}

TEST(Cluster, HasMoreRanksThanNodes) {
    for (int round = 0; round < 50; ++round) {
        EXPECT_EQ(count_solutions(FullTree{0, 1}, on_cluster()).solutions, 1);
        EXPECT_EQ(find_first(FullTree{1, 0}, on_cluster()).nodes, 1);
    }
}

TEST(Cluster, EveryThreadOfEveryRankTakesPart) {
    const FullTree tree{9, 2, naps_awaiting(2, 200us)};
    detail::TypedSearch<FullTree, detail::CountGoal> search(tree, Goal::count);
    detail::Observer observer;
    EXPECT_GT(detail::run(search, on_cluster(2), &observer).threads_used, world->ranks());
    EXPECT_EQ(observer.nodes, world->rank() == 0 ? 1023 : 0);
}

TEST(Cluster, StreamsMoreSolutionsThanAnOutboxHolds) {
    std::uint64_t heard = 0;
    const Result result = for_each_solution(
        FullTree{18, 2}, [&](int) { ++heard; }, on_cluster());
    EXPECT_EQ(result.solutions, 1 << 18);
    EXPECT_EQ(heard, world->rank() == 0 ? 1 << 18 : 0);
}

TEST(Cluster, ACallbackThatThrowsEndsTheSearchEverywhere) {
    int heard = 0;
    const auto callback = [&](int) {
        if (++heard == 100'000) throw std::overflow_error("enough");
    };
    EXPECT_THROW(for_each_solution(endless_tree(), callback, on_cluster()), std::overflow_error);
}

TEST(Cluster, StopsAtEachLimit) {
    Options timed = on_cluster();
    timed.time_limit = 30ms;
    EXPECT_EQ(count_solutions(endless_tree(), timed).status, Status::time_limit);

    Options counted = on_cluster();
    counted.node_limit = 200'000;
    const Result result = count_solutions(endless_tree(), counted);
    EXPECT_EQ(result.status, Status::node_limit);
    EXPECT_EQ(result.nodes, 200'000);

    std::stop_source source;
    if (world->rank() == world->ranks() - 1) source.request_stop();
    Options stopped = on_cluster();
    stopped.stop = source.get_token();
    EXPECT_EQ(count_solutions(endless_tree(), stopped).status, Status::stopped);
}

// Left of the root lies an endless tree without solutions, and right of it one solution that beats
// its bound. Whoever walks the left side can finish only by hearing of the right.
struct Rescue {
    struct Node {
        int depth;
        bool is_right;
    };
    static constexpr bool node_is_bytes = true;

    Node root() const { return {0, false}; }
    bool is_solution(const Node& node) const { return node.is_right; }
    int objective(const Node& /*node*/) const { return 2; }
    int bound(const Node& node) const { return node.depth == 0 ? 2 : 1; }
    void expand(const Node& node, auto&& child) const {
        child({node.depth + 1, false});
        if (node.depth == 0) child({1, true});
    }
};

TEST(Cluster, SharesTheIncumbent) {
    if (world->ranks() == 1) GTEST_SKIP() << "one thread would never leave the left side";
    EXPECT_EQ(find_best(Rescue{}, on_cluster()).objective, 2);
}

TEST(Cluster, GoesOnFromACheckpoint) {
    const Scratch folder;
    Options options = on_cluster();
    options.checkpoint = folder / "search";
    for (std::uint64_t seed = 1; seed < 4; ++seed) {
        check_every_goal(shape_from(seed), with_many_stops(options, seed));
    }
    EXPECT_THROW(find_first(FullTree{3, 3}, options), std::invalid_argument);
}

}  // namespace

int main(int argc, char** argv) {
    MpiWorld mpi;
    world = &mpi;
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
