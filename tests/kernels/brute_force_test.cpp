// Every rung against brute force, which knows a puzzle only through its verifier.
#include <coppice/kernels/clique/instance.hpp>
#include <coppice/kernels/exact_cover/instance.hpp>
#include <coppice/kernels/magic_star/instance.hpp>
#include <coppice/kernels/princesses/instance.hpp>
#include <coppice/kernels/queens/instance.hpp>
#include <coppice/kernels/quento/instance.hpp>
#include <coppice/kernels/sign_matrix/instance.hpp>
#include <coppice/parallel/traits.hpp>

#include "puzzles.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace coppice::test {
namespace {

using detail::Instance;
using Solutions = std::vector<Solution>;

// Every list of this length whose items are in least..most, and each follow what came before.
Solutions lists(int length, int least, int most,
                const std::function<bool(const Solution&, int)>& may_follow) {
    Solutions all = {{}};
    for (; length > 0; --length) {
        for (const Solution& start : std::exchange(all, {})) {
            for (int item = least; item <= most; ++item) {
                if (!may_follow(start, item)) continue;
                all.push_back(start);
                all.back().push_back(item);
            }
        }
    }
    return all;
}

Solutions subsets_of(int least, int most) {
    Solutions subsets = {{}};
    for (int item = least; item <= most; ++item) {
        for (Solution subset : Solutions(subsets)) {
            subset.push_back(item);
            subsets.push_back(subset);
        }
    }
    return subsets;
}

bool is_new(const Solution& start, int item) { return std::ranges::count(start, item) == 0; }

// The solutions among others, in the order that `first` goes by.
Solutions candidates_for(const Instance& instance) {
    if (const auto* star = std::any_cast<magic_star::Instance>(&instance)) {
        const int cells = std::ssize(star->clues);
        return lists(cells, 1, cells, [&](const Solution& start, int value) {
            const int clue = star->clues[start.size()];
            return clue != 0 ? value == clue : is_new(start, value) && is_new(star->clues, value);
        });
    }
    if (const auto* matrix = std::any_cast<sign_matrix::Instance>(&instance)) {
        Solutions all = lists(std::ssize(matrix->signs), -matrix->range, matrix->range,
                              [](const Solution& /*start*/, int /*value*/) { return true; });
        const auto magnitude = [](int value) { return std::abs(value); };
        std::ranges::sort(all, [&](const Solution& a, const Solution& b) {
            return std::ranges::lexicographical_compare(a, b, {}, magnitude, magnitude);
        });
        return all;
    }
    if (const auto* board = std::any_cast<quento::Instance>(&instance)) {
        return lists(2 * board->numbers - 1, 0, std::ssize(board->cells) - 1,
                     [&](const Solution& start, int cell) {
                         if (start.empty()) return true;
                         const int apart = std::abs(cell - start.back());
                         return (apart == 1 || apart == board->columns) && is_new(start, cell);
                     });
    }
    if (const auto* grid = std::any_cast<princesses::Instance>(&instance)) {
        return lists(
            grid->size, 0, std::ssize(grid->cells) - 1,
            [](const Solution& start, int cell) { return start.empty() || cell > start.back(); });
    }
    if (const auto* cover = std::any_cast<exact_cover::Instance>(&instance)) {
        return subsets_of(0, std::ssize(cover->options) - 1);
    }
    if (const auto* graph = std::any_cast<clique::Instance>(&instance)) {
        return subsets_of(1, graph->vertices());
    }
    const int n = std::any_cast<queens::Instance>(instance).n;
    return lists(n, 0, n - 1, is_new);
}

struct Truth {
    Solutions all;
    std::optional<ObjectiveValue> best;
};

Truth brute_force(const Puzzle& kernel, const Instance& instance) {
    Truth truth;
    for (const Solution& candidate : candidates_for(instance)) {
        if (kernel.verify(instance, Goal::best, candidate)) continue;
        if (!kernel.verify(instance, Goal::all, candidate)) truth.all.push_back(candidate);
        if (!kernel.objective) continue;
        truth.best = std::max(truth.best, std::optional(kernel.objective(instance, candidate)));
    }
    return truth;
}

Solutions sorted(Solutions solutions) {
    std::ranges::sort(solutions);
    return solutions;
}

void expect_truth(const Puzzle& kernel, const Instance& instance, Goal goal, const Answer& answer,
                  const Truth& truth) {
    if (goal == Goal::count) {
        EXPECT_EQ(answer.solutions, truth.all.size());
    } else if (goal == Goal::all) {
        EXPECT_EQ(sorted(answer.all), sorted(truth.all));
    } else if (goal == Goal::best) {
        ASSERT_EQ(answer.objective, truth.best);
        if (!truth.best) return;
        EXPECT_EQ(kernel.verify(instance, goal, answer.solution.value()), std::nullopt);
        EXPECT_EQ(kernel.objective(instance, *answer.solution), truth.best);
    } else if (truth.all.empty()) {
        EXPECT_EQ(answer.solution, std::nullopt);
    } else if (goal == Goal::first && kernel.has_one_first) {
        EXPECT_EQ(answer.solution, truth.all.front());
    } else {
        EXPECT_THAT(truth.all, ::testing::Contains(answer.solution.value()));
    }
}

void check_every_rung(const Puzzle& kernel, const Instance& instance, const Truth& truth) {
    SCOPED_TRACE(kernel.write(instance));
    for (const detail::Strategy& rung : kernel.strategies) {
        for (const Goal goal : rung.goals) {
            SCOPED_TRACE(rung.name + " " + std::string(name_of(goal)));
            expect_truth(kernel, instance, goal, kernel.solve(instance, goal, rung.name), truth);
        }
    }
}

void check_sizes(const std::string& name, const std::vector<std::string>& sizes,
                 const std::vector<std::string>& only = {}) {
    const Puzzle& kernel = puzzle(name);
    for (const detail::Family& family : kernel.families) {
        if (!only.empty() && std::ranges::count(only, family.name) == 0) continue;
        for (const std::string& size : sizes) {
            for (int index = 0; index < 3; ++index) {
                const Instance instance = kernel.generate(family.name, size, index);
                check_every_rung(kernel, instance, brute_force(kernel, instance));
            }
        }
    }
}

void check_texts(const std::string& name, const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
        const Instance instance = puzzle(name).parse(text);
        check_every_rung(puzzle(name), instance, brute_force(puzzle(name), instance));
    }
}

TEST(BruteForce, MagicStar) {
    check_sizes("magic-star", {"clues=12", "clues=6", "points=7 clues=9", "points=16 clues=27"});
}

TEST(BruteForce, SignMatrix) {
    check_sizes("sign-matrix", {"n=1", "n=2 range=1", "n=3 range=4", "n=5 range=2", "n=6 range=1"});
    check_texts("sign-matrix", {"2 000", "2 +00", "range=2\n3 +-++++"});
}

TEST(BruteForce, Quento) {
    check_sizes("quento", {"rows=1 columns=1 numbers=1", "numbers=3", "numbers=5",
                           "rows=3 columns=4 numbers=4", "rows=64 columns=2 numbers=2",
                           "rows=1 columns=128 numbers=9"});
    check_texts("quento", {"-7 3\n0-9\n-0-\n8-1", "9223372036854775807 1\n1+1\n+1+\n1+1",
                           "-9223372036854775808 2\n1+1\n+1+\n1+1", "6 6\n1+1\n+1+\n1+1"});
}

TEST(BruteForce, Princesses) {
    check_sizes("princesses",
                {"rows=1 columns=1 size=1", "rows=2 columns=3 size=6 quota=2",
                 "rows=3 columns=4 size=5", "rows=4 columns=3 size=6 quota=0",
                 "rows=3 columns=4 size=8 quota=6 density=60", "rows=6 columns=11 size=2"});
    check_texts("princesses",
                {"rows=1\ncolumns=3\nsize=4\nSSS", "size=2\nquota=3\nrows=1\ncolumns=4\nSSSS",
                 "size=3\nquota=4\nrows=1\ncolumns=6\nSSSSSS"});
}

TEST(BruteForce, Queens) {
    check_sizes("queens", {"n=1", "n=3", "n=5", "n=5 placed=1", "n=6 placed=2", "n=4 placed=4"});
    check_texts("queens", {"n=5\n0 0\n0 2", "n=5\n0 0\n4 4"});
}

TEST(BruteForce, ExactCover) {
    const Puzzle& covers = puzzle("exact-cover");
    for (int index = 0; index < 20; ++index) {
        const Instance cover =
            covers.generate("random", "items=5 secondary=2 options=11 size=3", index);
        check_every_rung(covers, cover, brute_force(covers, cover));
    }
    for (int index = 0; index < 30; ++index) {
        const Instance cover = covers.generate("coloured", "items=4 secondary=3 options=11", index);
        check_every_rung(covers, cover, brute_force(covers, cover));
    }
    check_texts("exact-cover", {"a b", "a |x\na x:1\na x", "a b\na", "a | b\nb\na\na b",
                                "| items\n#1 #2\n#1\n#2\n#2 #1"});
}

TEST(BruteForce, Clique) {
    check_sizes("clique",
                {"vertices=1", "vertices=5 density=0", "vertices=6 density=1",
                 "vertices=11 density=0.4", "vertices=12 density=0.8"},
                {"uniform", "planted"});
    check_sizes("clique", {"vertices=1", "vertices=12 edges=40"}, {"sparse"});
}

}  // namespace
}  // namespace coppice::test
