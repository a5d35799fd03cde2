// Every rank runs every test, and checks the result that it was given.
#include <coppice/parallel/engines/observer.hpp>
#include <coppice/parallel/mpi/world.hpp>

#include "matrix/trial.hpp"
#include "problems.hpp"

#include <gtest/gtest.h>

namespace {

using namespace coppice;
using namespace coppice::test;
using namespace std::chrono_literals;

MpiWorld* world = nullptr;

Options on_cluster(int threads = 1) {
    return {.engine = Engine::mpi, .threads = threads, .cluster = world};
}

TEST(Cluster, BroadcastsAnyBytes) {
    for (const std::string& bytes : {std::string(), std::string(300'000, '\0') + "end"}) {
        EXPECT_EQ(world->broadcast(world->rank() == 0 ? bytes : "unheard"), bytes);
    }
}

// Naps make a small tree last long enough to be passed around.
TEST(Cluster, PassesTheMatrix) {
    Events events;
    for (std::uint64_t seed = 0; seed < 80; ++seed) {
        Trial trial = trial_from(100 * world->ranks() + seed);
        trial.options.engine = Engine::mpi;
        trial.options.cluster = world;
        trial.options.threads = 1 + static_cast<int>(seed % 2);
        trial.shape.extra_leaves /= 10;
        if (truth_of(ContraryTree{trial.shape}).nodes < 2000) trial.shape.nap = 300us;
        judge(trial, events);
    }
    for (const char* event : {"shared by value", "shared in place", "resumed by value"}) {
        EXPECT_GT(events[event], 0) << "no trial tested this: " << event;
    }
}

TEST(Cluster, ANodeThatIsNotBytesTravelsAsAPath) {
    struct Words {
        using Node = std::string;
        Node root() const { return ""; }
        bool is_solution(const Node& word) const { return word.size() == 18; }
        void expand(const Node& word, const std::function<void(const Node&)>& child) const {
            for (const char letter : {'a', 'b'}) child(word + letter);
        }
    };
    EXPECT_EQ(count_solutions(Words{}, on_cluster()).solutions, 1 << 18);
    EXPECT_EQ(find_first(Words{}, on_cluster()).solution, std::string(18, 'a'));
}

TEST(Cluster, HasMoreRanksThanNodes) {
    for (int round = 0; round < 50; ++round) {
        EXPECT_EQ(count_solutions(FullTree{0, 1}, on_cluster()).solutions, 1);
        EXPECT_EQ(find_first(FullTree{1, 0}, on_cluster()).nodes, 1);
    }
}

TEST(Cluster, EveryThreadOfEveryRankTakesPart) {
    const FullTree tree{9, 2, naps_awaiting(2, 200us)};
    detail::SearchOf<FullTree, detail::CountGoal> search(tree, Goal::count);
    detail::Observer observer;
    EXPECT_GT(run(search, on_cluster(2), {&observer}).threads_used, world->ranks());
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

}  // namespace

int main(int argc, char** argv) {
    MpiWorld mpi;
    world = &mpi;
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
