// What the matrix leaves out of checkpoints: sizes, files, refusals and failures.
#include <coppice/parallel/core/path.hpp>
#include <coppice/parallel/search.hpp>
#include <coppice/parallel/supervise/checkpoint.hpp>

#include "problems.hpp"
#include "random_tree.hpp"
#include "scratch.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <thread>

namespace {

using namespace coppice;
using namespace coppice::test;
using namespace std::chrono_literals;
using testing::HasSubstr, testing::ThrowsMessage;

class Checkpoints : public testing::Test {
protected:
    Options with_file(Options options = {}) const {
        options.checkpoint = file;
        if (options.checkpoint_key.empty()) options.checkpoint_key = "a tree";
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

// The pauses of a large count must not keep its vectors from running, nor it from ending.
TEST_F(Checkpoints, ACountOnVectorsEndsOnAnyNumberOfThreads) {
    const MaskQueens problem{0x7ff};
    for (int threads = 1; threads <= 8; ++threads) {
        std::filesystem::remove(file);
        detail::SearchOf<MaskQueens, detail::CountGoal> search(problem, Goal::count);
        const Options options =
            with_file({.threads = threads, .time_limit = 60s, .checkpoint_every = 1ms});
        const Result result =
            detail::narrowed(run(search, options, {.tuning = {.is_eager = true}}));
        EXPECT_EQ(std::tuple(result.nodes, result.solutions), std::tuple(166'926, 2680));
        EXPECT_GT(result.vector_nodes, 0);
    }
}

TEST_F(Checkpoints, ASearchResumesInAnotherForm) {
    const Options stopping = with_file({.engine = Engine::sequential, .node_limit = 100});
    count_solutions(tree, stopping);
    EXPECT_EQ(count_solutions(InPlaceTree<PlainTree>{tree}, stopping).nodes, 200);
    EXPECT_EQ(count_solutions(MaskTree<PlainTree>{tree}, with_file()).nodes, truth_of(tree).nodes);
}

// A buffer for each depth, which `expand` reads again after `child` returns.
struct Buffered : FullTree {
    void expand(Node depth, auto&& child) const {
        thread_local std::array<const void*, 16> owners;
        const char own = 0;
        owners[depth] = &own;
        FullTree::expand(depth, child);
        EXPECT_EQ(owners[depth], &own);
    }
};

TEST_F(Checkpoints, AnExpandByValueHasItsThreadToItself) {
    Options options = with_file({.threads = 3, .checkpoint_every = 100us});
    options.on_progress = [](const SearchProgress&) {};
    options.progress_every = 100us;
    options.forecast = true;
    EXPECT_EQ(count_solutions(Buffered{{10, 3}}, options).solutions, 59'049);
}

TEST_F(Checkpoints, NeedAKey) {
    expect_refusal([&] { count_solutions(tree, {.checkpoint = file}); }, "needs a checkpoint_key");
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Checkpoints, OneSearchAtATimeHasTheFile) {
    bool has_tried = false;
    const auto intrude = [&](int /*depth*/) {
        if (std::exchange(has_tried, true)) return;
        expect_refusal([&] { count_solutions(tree, with_file()); }, "another search is using");
    };
    count_solutions(FullTree{3, 2, intrude}, with_file({.engine = Engine::sequential}));
    EXPECT_TRUE(has_tried);
    EXPECT_EQ(count_solutions(FullTree{3, 2}, with_file()).earlier_nodes, 15);
}

TEST_F(Checkpoints, AWriteKeepsLinksAndPermissionsAndMindsNoLockOnTheFolder) {
    namespace fs = std::filesystem;
    const int locked = open(folder.path().c_str(), O_RDONLY);
    ASSERT_EQ(flock(locked, LOCK_EX), 0);
    fs::create_symlink("real", file);
    count_solutions(tree, with_file({.node_limit = 100}));
    fs::permissions(folder / "real", fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_GE(count_solutions(tree, with_file()).earlier_nodes, 100);
    EXPECT_TRUE(fs::is_symlink(file));
    EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    close(locked);
}

TEST_F(Checkpoints, OutputThatCannotBeSyncedIsNotCounted) {
    Options options = with_file({.node_limit = 100});
    options.sync_output = [] { return 7; };
    options.rewind_output = [](std::uint64_t) {};
    const auto search = [&] {
        for_each_solution(
            tree, [](const TreeNode&) {}, options);
    };
    search();
    const std::string before = text();
    options.sync_output = []() -> std::uint64_t { throw std::range_error("the disk is full"); };
    options.rewind_output = [](std::uint64_t length) { EXPECT_EQ(length, 7); };
    EXPECT_THROW(search(), std::range_error);
    EXPECT_EQ(text(), before);
}

TEST_F(Checkpoints, OutputOfUnknownLengthStandsAndIsThenKeptInStep) {
    const auto ignore = [](const TreeNode&) {};
    Options options = with_file({.node_limit = 100});
    for_each_solution(tree, ignore, options);
    std::uint64_t length = 7;
    options.sync_output = [&] { return length; };
    options.rewind_output = [](std::uint64_t stored) {
        throw std::range_error(std::to_string(stored));
    };
    for (; length < 9; ++length) {
        EXPECT_THAT([&] { for_each_solution(tree, ignore, options); },
                    ThrowsMessage<std::range_error>(testing::StrEq("7")));
    }
}

// Its root has a chain with no solution, a node that throws, and a solution.
struct ThrowsOnTheRight {
    using Node = int;
    static constexpr int length = 2000;

    Node root() const { return 0; }
    bool is_solution(Node node) const { return node == -2; }
    void expand(Node node, auto&& child) const {
        if (node == -1) throw std::range_error("on the right");
        std::this_thread::sleep_for(20us);
        if (node < length) child(node + 1);
        if (node == 0) child(-1), child(-2);
    }
};

TEST_F(Checkpoints, AnErrorThatMayYetGiveWayIsMetAgain) {
    const Options options = with_file({.threads = 2, .node_limit = 700});
    EXPECT_EQ(find_first(ThrowsOnTheRight{}, options).status, Status::node_limit);
    EXPECT_GT(find_first(ThrowsOnTheRight{}, options).earlier_nodes, 0);
    EXPECT_THROW(find_first(ThrowsOnTheRight{}, with_file({.threads = 2})), std::range_error);
}

TEST_F(Checkpoints, SlowNodesShortenTheSignature) {
    std::atomic<int> entered = 0;
    const FullTree slow{12, 2, [&](int) {
                            ++entered;
                            std::this_thread::sleep_for(10ms);
                        }};
    const Options options = with_file({.engine = Engine::sequential, .node_limit = 2});
    count_solutions(slow, options);
    EXPECT_EQ(count_solutions(slow, options).nodes, 4);
    EXPECT_LT(entered, 100);
}

// Every node is better than its parent.
struct Ascent {
    using Node = int;
    static constexpr bool expand_solutions = true;

    Node root() const { return 0; }
    bool is_solution(Node /*depth*/) const { return true; }
    int objective(Node depth) const { return depth; }
    void expand(Node depth, auto&& child) const {
        if (depth < 50'000) child(depth + 1);
    }
};

TEST_F(Checkpoints, TheBestSolutionMayImproveAtEveryLevel) {
    const Ascent chain;
    find_best(chain, with_file({.engine = Engine::sequential, .node_limit = 30'001}));
    EXPECT_EQ(find_best(chain, with_file({.node_limit = 0})).solution, 30'000);
    EXPECT_EQ(find_best(chain, with_file()).solution, 50'000);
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
    expect_refusal([&] { count_solutions(tree, {.checkpoint = file}); }, "has none");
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
    stored.work = detail::pack_path(detail::only_child(detail::Path(1), 99));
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

TEST_F(Checkpoints, ATreeByValueMayBeMillionsDeep) {
    const FullTree chain{2'000'000, 1};
    count_solutions(chain, with_file({.node_limit = 1'500'000}));
    EXPECT_EQ(count_solutions(chain, with_file()).nodes, 2'000'001);
}

}  // namespace
