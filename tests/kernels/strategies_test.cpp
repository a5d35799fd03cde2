// The rungs on instances too large for brute force: against each other, and against known values.
#include <coppice/kernels/queens/frames.hpp>
#include <coppice/parallel/supervise/run.hpp>

#include "puzzles.hpp"
#include "scratch.hpp"

#include <gtest/gtest.h>

#include <array>

namespace coppice::test {
namespace {

using detail::Instance;

TEST(Rungs, FindAPlantedCliqueAtEveryWidth) {
    const Puzzle& graphs = puzzle("clique");
    for (const int vertices : {256, 257, 600, 1100, 4000}) {
        const Instance graph = graphs.generate(
            "planted", "density=0.01 size=150 vertices=" + std::to_string(vertices));
        for (const detail::Strategy& rung : graphs.strategies) {
            const Answer answer = graphs.solve(graph, Goal::best, rung.name, {.threads = 2});
            EXPECT_EQ(answer.objective, 150) << rung.name << ' ' << vertices;
            EXPECT_EQ(graphs.verify(graph, Goal::best, answer.solution.value()), std::nullopt);
        }
    }
}

// These have enough options to be packed anew, and up to 300 marks.
TEST(Rungs, BitsetsEnterTheNodesOfLinks) {
    const Puzzle& covers = puzzle("exact-cover");
    const Options plain{.engine = Engine::sequential, .merge = false};
    for (const auto& [family, size] :
         {std::pair("random", "items=14 secondary=60 options=500 size=40"),
          {"coloured", "items=8 secondary=30 options=400 size=24 colours=2"},
          {"coloured", "items=5 secondary=20 options=100 size=20 colours=14"}}) {
        const Instance cover = covers.generate(family, size);
        const Answer links = covers.solve(cover, Goal::count, "fewest-options");
        EXPECT_GT(links.solutions, 0) << size;
        EXPECT_EQ(covers.solve(cover, Goal::count, "bitsets", plain).nodes, links.nodes) << size;
        for (const char* rung : {"merging", "forced", "bitsets"}) {
            EXPECT_EQ(covers.solve(cover, Goal::count, rung).solutions, links.solutions) << size;
        }
    }
}

// A whole count of 19 queens takes a minute, so this follows a few random paths from every frame.
TEST(Rungs, NarrowFramesMakeTheTreeOfWideOnes) {
    const auto compare = [](const auto& narrow) {
        const queens::Frames<std::uint64_t> wide{narrow.n};
        Random random(1, 0);
        for (const queens::FrameClass& frame : queens::frame_classes(narrow.n)) {
            auto own = narrow.inside(frame);
            auto other = wide.inside(frame);
            ASSERT_EQ(narrow.weight(own), wide.weight(other));
            // Attacked columns too, or it would seldom reach the last rows.
            while (!wide.is_solution(other)) {
                ASSERT_EQ(narrow.choices(own), wide.choices(other));
                std::uint32_t queen = 0;
                while ((other.free & queen) == 0) queen = 1U << random.between(0, narrow.n - 3);
                own = narrow.child(own, queen);
                other = wide.child(other, queen);
            }
            ASSERT_TRUE(narrow.is_solution(own));
        }
    };
    compare(queens::Frames<std::uint32_t>{18});
    compare(queens::Frames<std::uint32_t, true>{19});
}

// Where brute force is too slow, the rungs that it has vouched for stand in.
TEST(Rungs, CountAlikeOnLargerInstances) {
    struct Row {
        std::string kernel, family, reference;
        std::vector<std::string> rungs, sizes;
    };
    const std::vector<Row> rows = {
        {"princesses",
         "uniform",
         "growth",
         {"growth-quota", "in-range", "last-two", "shapes"},
         {"rows=1 columns=64 size=9", "rows=1 columns=128 size=40 quota=25",
          "rows=128 columns=1 size=7", "rows=8 columns=8 size=6 quota=1",
          "rows=8 columns=16 size=5", "rows=2 columns=64 size=7", "rows=6 columns=6 size=9 quota=7",
          "rows=4 columns=4 size=14 quota=5"}},
        {"sign-matrix",
         "weak-order",
         "intervals",
         {"look-ahead", "differences", "bulk", "gaps"},
         {"n=6 range=9", "n=9 range=9", "n=2 range=200"}},
        {"quento",
         "planted",
         "running-total",
         {"digit-bound", "walk-bounds", "walk-sums", "no-return", "step-masks"},
         {"rows=4 columns=5 numbers=9", "rows=1 columns=127 numbers=64",
          "rows=2 columns=9 numbers=8"}},
        {"magic-star",
         "planted",
         "candidates",
         {"all-lines", "line-order", "symmetry", "pairs"},
         {"clues=1", "points=7 clues=1", "points=9 clues=4", "points=13 clues=12",
          "points=16 clues=17"}},
    };
    for (const Row& row : rows) {
        const Puzzle& kernel = puzzle(row.kernel);
        for (const std::string& size : row.sizes) {
            for (int index = 0; index < 3; ++index) {
                const Instance instance = kernel.generate(row.family, size, index);
                const std::uint64_t count =
                    kernel.solve(instance, Goal::count, row.reference).solutions;
                for (const std::string& rung : row.rungs) {
                    EXPECT_EQ(kernel.solve(instance, Goal::count, rung).solutions, count)
                        << rung << " on\n"
                        << kernel.write(instance);
                }
            }
        }
    }
}

TEST(Rungs, SymmetryKeepsCluesAtBothEndsOfAnAxis) {
    const Puzzle& stars = puzzle("magic-star");
    for (const char* text :
         {"points=6\n1 x x x x x 2 x x x x x", "points=6\nx x x 3 x x x x x 9 x x",
          "points=7\nx x 5 x x x x x x 2 x x x x"}) {
        const Instance star = stars.parse(text);
        const std::uint64_t count = stars.solve(star, Goal::count, "full-lines").solutions;
        for (const char* rung : {"symmetry", "pairs"}) {
            EXPECT_EQ(stars.solve(star, Goal::count, rung).solutions, count) << rung;
        }
    }
}

// Unlike the engines' tests, the rungs are optimised, so this runs what the compiler vectorised.
TEST(Rungs, CountAlikeOnEveryVectorPath) {
    const std::vector<std::array<std::string, 4>> rows = {
        {"queens", "random", "n=10", "bitboard"},
        {"queens", "random", "n=32 placed=19", "bitboard"},
        {"queens", "random", "n=11", "mirror"},
        {"queens", "random", "n=11", "symmetry"},
        {"queens", "random", "n=17", "symmetry"},
        {"queens", "random", "n=19", "symmetry"},
        {"queens", "random", "n=20", "symmetry"},
        {"magic-star", "planted", "points=8 clues=0", "pairs"},
        {"magic-star", "planted", "points=16 clues=7", "pairs"},
        {"princesses", "uniform", "rows=8 columns=8 size=7", "growth"}};
    // With a checkpoint, vectors stop at the very nodes where a recursion would.
    const Scratch folder;
    const Options limit{.engine = Engine::sequential,
                        .node_limit = 200'000,
                        .checkpoint = folder / "search",
                        .checkpoint_key = "any"};
    for (const auto& [name, family, settings, rung] : rows) {
        const Puzzle& kernel = puzzle(name);
        const Instance instance = kernel.generate(family, settings);
        const auto solver =
            find_strategy(kernel, rung, Goal::count).prepare(instance, Goal::count, {});
        const Result scalar =
            run(solver->search(),
                {.engine = limit.engine, .node_limit = limit.node_limit, .simd = false});
        for (const bool is_portable : {true, false}) {
            std::filesystem::remove(limit.checkpoint);
            const detail::Tuning eager{.is_eager = true, .is_portable = is_portable};
            const Result blocks = detail::narrowed(run(solver->search(), limit, {.tuning = eager}));
            EXPECT_EQ(blocks.solutions, scalar.solutions) << rung << ' ' << settings;
            EXPECT_EQ(blocks.nodes, scalar.nodes) << rung << ' ' << settings;
            EXPECT_GT(2 * blocks.vector_nodes + 1, blocks.nodes) << rung << ' ' << settings;
        }
    }
}

// A change to one of these numbers is a change to a search, and to every stored run of it.
TEST(Rungs, EnterTheirPinnedNumberOfNodes) {
    struct Pins {
        std::string kernel, family, settings;
        std::vector<std::uint64_t> nodes;  // of the strategies that offer the goal, up the ladder
        Goal goal = Goal::count;
    };
    const std::vector<Pins> pinned = {
        {"magic-star",
         "planted",
         "clues=0",
         {1573585, 1573585, 303715, 60431, 63355, 56327, 38501, 50089, 5211, 2368, 1672}},
        {"sign-matrix",
         "planted",
         "n=9 range=5",
         {195356, 195356, 195356, 195351, 195346, 195346, 39499, 40}},
        {"quento",
         "planted",
         "rows=5 columns=5 numbers=7",
         {90450, 90450, 90450, 28762, 21370, 12848, 12848, 11643, 5708}},
        {"princesses",
         "uniform",
         "",
         {726206, 726206, 490114, 5660, 5463, 5941, 2060, 4143, 798, 29, 798}},
        {"queens", "random", "n=9", {8394, 8394, 4704, 1676}},
        {"exact-cover", "pentominoes", "", {71191, 32576, 18289, 24598, 24496}},
        {"exact-cover", "latin", "order=14", {1843476, 96, 96, 96, 96, 96, 109, 109}, Goal::any},
        {"tiles", "walk", "", {2974945, 529922, 1533835}, Goal::best},
        {"uts", "geometric", "depth=5", {1906}},
    };
    for (const Pins& pins : pinned) {
        const Puzzle& kernel = puzzle(pins.kernel);
        const Instance instance = kernel.generate(pins.family, pins.settings);
        std::vector<std::uint64_t> nodes;
        nodes.reserve(kernel.strategies.size());
        for (const detail::Strategy& rung : kernel.strategies) {
            if (rung.offers(pins.goal))
                nodes.push_back(kernel.solve(instance, pins.goal, rung.name).nodes);
        }
        EXPECT_EQ(nodes, pins.nodes) << pins.kernel;
    }
}

}  // namespace
}  // namespace coppice::test
