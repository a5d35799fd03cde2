// Single probes.
#include <coppice/parallel/analysis/prober.hpp>
#include <coppice/parallel/search.hpp>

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

template <class P>
void expect_exact_count_of_what_is_left(const P& problem, std::uint64_t nodes, std::uint64_t seed,
                                        int& splits) {
    SearchOf<P, CountGoal> search(problem, Goal::count);
    search.begin({});
    std::vector<std::unique_ptr<Task>> tasks;
    Task& first = *tasks.emplace_back(search.root());
    std::uint64_t searched =
        advance_by(first, static_cast<Fuel>(seed % 4 * nodes / 4)).counts.nodes;
    std::vector<const Task*> open{&first};
    if (first.extent().can_split) {
        open.push_back(tasks.emplace_back(first.split(Cut::every_other)).get());
        ++splits;
    }
    Prober prober(open, seed, never);
    for (int probes = 0; probes < 2; ++probes)
        EXPECT_EQ(prober.send(nodes).nodes, nodes - searched);
    for (const std::unique_ptr<Task>& task : tasks) {
        searched += advance_by(*task, static_cast<Fuel>(nodes)).counts.nodes;
    }
    EXPECT_EQ(searched, nodes);
}

TEST(Prober, AProbeWiderThanEveryLevelCountsWhatIsLeftAndDisturbsNothing) {
    int splits = 0;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const PlainTree tree{shape_from(seed)};
        expect_exact_count_of_what_is_left(tree, truth_of(tree).nodes, seed, splits);
        expect_exact_count_of_what_is_left(Tree{tree}, truth_of(tree).nodes, seed, splits);
    }
    EXPECT_GT(splits, 20);
}

class RootProber : public testing::Test {
protected:
    const Tree problem{{bushy}};
    SearchOf<Tree, CountGoal> search{problem, Goal::count};
    const std::unique_ptr<Task> root = search.root();
    const std::array<const Task*, 1> open{root.get()};
};

TEST_F(RootProber, NarrowProbesAverageToTheTrueSize) {
    const int probes = 4000;
    double mean = 0;
    for (int seed = 0; seed < probes; ++seed) {
        Prober prober(open, seed, never);
        prober.send(1);  // which leaves poor sampling rates
        mean += prober.send(4).nodes / probes;
    }
    EXPECT_NEAR(mean / static_cast<double>(truth_of(problem.tree).nodes), 1, 0.1);
}

TEST_F(RootProber, AProbeStopsAtItsDeadline) {
    EXPECT_FALSE(Prober(open, 1, Clock::now()).send(1000).finished);
}

}  // namespace
}  // namespace prober_test
