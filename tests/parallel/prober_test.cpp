// Single probes of a search in place, where all but the first are walks.
#include <coppice/parallel/analysis/joined_sampler.hpp>
#include <coppice/parallel/analysis/prober.hpp>
#include <coppice/parallel/analysis/probes.hpp>
#include <coppice/parallel/detail/typed_search.hpp>

#include "random_tree.hpp"

#include <gtest/gtest.h>

namespace prober_test {
namespace {

using namespace coppice;
using namespace coppice::detail;
using namespace coppice::test;

using Tree = InPlaceTree<PlainTree>;
constexpr Clock::time_point never = Clock::time_point::max();
constexpr Shape bushy{.seed = 3, .height = 12, .most_children = 4, .nodes_per_solution = 50};

TEST(Prober, AWalkWiderThanEveryLevelCountsWhatIsLeftAndDisturbsNothing) {
    int splits = 0;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const Tree problem{{shape_from(seed)}};
        const std::uint64_t nodes = truth_of(problem.tree).nodes;
        TypedSearch<Tree, CountGoal> search(problem, Goal::count);
        std::vector<std::unique_ptr<Task>> tasks;
        Task& first = *tasks.emplace_back(search.start());
        advance_by(first, static_cast<Fuel>(seed % 4 * nodes / 4));
        if (first.can_split()) {
            tasks.push_back(first.split(Cut::every_other));
            ++splits;
        }
        {
            const Probing probing(search);
            std::vector<std::unique_ptr<Sampler>> parts(tasks.size());
            for (std::size_t i = 0; i < tasks.size(); ++i) parts[i] = search.sampler(*tasks[i]);
            const std::unique_ptr<Sampler> open = join_samplers(std::move(parts));
            Prober prober(*open, seed, never);
            EXPECT_EQ(prober.send(nodes).nodes, nodes - first.nodes());
            const Probe walk = prober.send(nodes);
            EXPECT_TRUE(walk.was_walked && walk.finished);
            EXPECT_EQ(walk.nodes, nodes - first.nodes());
        }
        std::uint64_t searched = 0;
        for (const std::unique_ptr<Task>& task : tasks) {
            advance_by(*task, static_cast<Fuel>(nodes));
            searched += task->nodes();
        }
        EXPECT_EQ(searched, nodes);
    }
    EXPECT_GT(splits, 10);
}

TEST(Prober, NarrowWalksAverageToTheTrueSize) {
    const Tree problem{{bushy}};
    TypedSearch<Tree, CountGoal> search(problem, Goal::count);
    const std::unique_ptr<Sampler> root = search.sampler(*search.start());
    const Probing probing(search);
    const int walks = 4000;
    double mean = 0;
    for (int seed = 0; seed < walks; ++seed) {
        Prober prober(*root, seed, never);
        prober.send(1);  // which leaves poor sampling rates
        mean += prober.send(4).nodes / walks;
    }
    EXPECT_NEAR(mean / static_cast<double>(truth_of(problem.tree).nodes), 1, 0.1);
}

TEST(Prober, AWalkStopsAtItsDeadline) {
    const Tree problem{{bushy}};
    TypedSearch<Tree, CountGoal> search(problem, Goal::count);
    const std::unique_ptr<Sampler> root = search.sampler(*search.start());
    const Probing probing(search);
    Prober prober(*root, 1, Clock::now());
    prober.send(1);
    const Probe walk = prober.send(1000);
    EXPECT_TRUE(walk.was_walked);
    EXPECT_FALSE(walk.finished);
}

}  // namespace
}  // namespace prober_test
