// What agreement_test.cpp leaves out of checkpoints: vectors, sizes, refusals and failures.
#include <coppice/parallel/checkpoint/file.hpp>
#include <coppice/parallel/checkpoint/tracked_search.hpp>
#include <coppice/parallel/engines/run.hpp>
#include <coppice/parallel/runtime/supervisor.hpp>
#include <coppice/parallel/search.hpp>

#include "problems.hpp"
#include "random_tree.hpp"
#include "scratch.hpp"

#include <gmock/gmock.h>

#include <fstream>

namespace {

using namespace coppice;
using namespace coppice::test;
using namespace std::chrono_literals;
using testing::HasSubstr, testing::ThrowsMessage;

class Checkpoints : public testing::Test {
protected:
    Options with_file(Options options = {}) const {
        options.checkpoint = file;
        return options;
    }

    std::string text() const { return contents_of(file); }

    void expect_refusal(const std::function<void()>& search, const std::string& reason) const {
        const std::string before = text();
        EXPECT_THAT(search, ThrowsMessage<std::invalid_argument>(HasSubstr(reason)));
        EXPECT_EQ(text(), before);
    }

    Scratch folder;
    std::string file = folder.path() / "search";
    const PlainTree tree{{.seed = 5, .height = 12, .most_children = 4, .nodes_per_solution = 9}};
};

TEST_F(Checkpoints, VectorsThatAreStoppedCountNothingTwice) {
    const MaskTree<PlainTree> large{
        {{.seed = 3, .height = 17, .most_children = 4, .nodes_per_solution = 50}}};
    const Truth truth = truth_of(large.tree);
    ASSERT_GT(truth.nodes, 100'000);
    Result result{Status::node_limit};
    std::uint64_t vector_nodes = 0;
    int stops = 0;
    for (; result.status != Status::complete; ++stops) {
        detail::TypedSearch<MaskTree<PlainTree>, detail::CountGoal> search(large, Goal::count);
        detail::TrackedSearch tracked(search, stops % 3 == 0 ? 5us : 500us);
        tracked.plan_vectors({.path = detail::best_vector_path(), .is_forced = true});
        const Options options = with_file(
            {.threads = 1 + stops % 2, .node_limit = truth.nodes / 10, .checkpoint_every = 5ms});
        detail::Supervisor supervisor(tracked, options, false, {});
        result = run_locally(tracked, options, &supervisor, {});
        vector_nodes += result.vector_nodes;
    }
    EXPECT_GE(stops, 8);
    EXPECT_GT(vector_nodes, 0);
    EXPECT_EQ(result.nodes, truth.nodes);
    EXPECT_EQ(result.solutions, truth.solutions.size());
}

TEST_F(Checkpoints, ASequentialBestEntersTheSameNodes) {
    const Options sequential{.engine = Engine::sequential};
    Options stopping = with_file(sequential);
    stopping.node_limit = 37;
    const auto check = [&](const auto& problem) {
        std::filesystem::remove(file);
        while (find_best(problem, stopping).status != Status::complete) continue;
        EXPECT_EQ(find_best(problem, stopping).nodes, find_best(problem, sequential).nodes);
    };
    check(tree);
    check(InPlaceTree<PlainTree>{tree});
}

TEST_F(Checkpoints, AnotherSearchsFileIsRefusedAndLeftAlone) {
    count_solutions(tree, with_file({.node_limit = 500, .checkpoint_key = "one"}));
    const Options same = with_file({.checkpoint_key = "one"});
    PlainTree other_shape = tree;
    ++other_shape.shape.seed;
    PlainTree other_solutions = tree;
    other_solutions.shape.nodes_per_solution = 2;

    expect_refusal([&] { find_first(tree, same); }, "another goal: 'count'");
    expect_refusal([&] { count_solutions(tree, with_file({.checkpoint_key = "two"})); }, "'one'");
    expect_refusal([&] { count_solutions(other_shape, same); }, "another tree");
    expect_refusal([&] { count_solutions(other_solutions, same); }, "another tree");
    expect_refusal([&] { count_solutions(InPlaceTree<PlainTree>{tree}, same); }, "another form");
    expect_refusal([&] { count_solutions(tree, with_file({.engine = Engine::cutoff})); },
                   "use sequential, steal or mpi");
    EXPECT_EQ(count_solutions(tree, same).nodes, truth_of(tree).nodes);
}

TEST_F(Checkpoints, EveryCutAndEveryChangedByteIsRefused) {
    count_solutions(tree, with_file({.node_limit = 500}));
    const std::string whole = text();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string changed = whole;
        changed[at] ^= 1;
        for (const std::string& damaged : {whole.substr(0, at), changed}) {
            std::ofstream(file) << damaged;
            expect_refusal([&] { count_solutions(tree, with_file()); }, "The file is unchanged");
        }
    }
}

TEST_F(Checkpoints, PathsThatDoNotFitTheTreeAreRefused) {
    count_solutions(tree, with_file({.engine = Engine::sequential, .node_limit = 500}));
    detail::Checkpoint stored = detail::parse_checkpoint(text());
    constexpr std::size_t nodes_of_first_walk = 3 * sizeof(std::uint64_t);
    stored.work.replace(nodes_of_first_walk, 8, std::string("\xff\xff\xff\0\0\0\0\0", 8));
    std::ofstream(file) << format_checkpoint(stored);
    expect_refusal([&] { count_solutions(tree, with_file()); }, "do not fit this tree");
}

TEST_F(Checkpoints, AFailedWriteIsReportedAndTheSearchGoesOn) {
    file = folder.path() / "no such folder" / "search";
    const Result result = count_solutions(tree, with_file({.checkpoint_every = 100us}));
    EXPECT_EQ(result.nodes, truth_of(tree).nodes);
    EXPECT_EQ(result.checkpoint_error, std::errc::no_such_file_or_directory);
}

TEST_F(Checkpoints, AWideLevelOnManyThreadsStaysSmall) {
    count_solutions(FullTree{3, 100'000}, with_file({.threads = 8, .node_limit = 1'000'000}));
    EXPECT_LT(text().size(), 10'000);
}

TEST_F(Checkpoints, ALongChainOfWalksNeedsNoDeepStack) {
    const FullTree chain{2'000'000, 1};
    count_solutions(chain, with_file({.node_limit = 1'500'000, .checkpoint_every = 1ms}));
    EXPECT_EQ(count_solutions(chain, with_file()).nodes, 2'000'001);
}

}  // namespace
