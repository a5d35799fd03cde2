// Verifiers, and how strategies are made and found.
#include <coppice/base/error.hpp>

#include "puzzles.hpp"

#include <gmock/gmock.h>

namespace coppice::test {
namespace {

using ::testing::HasSubstr;

struct Verdict {
    Solution solution;
    std::string fault;
    Goal goal = Goal::first;
};

void expect_verdicts(const std::string& name, const std::string& text,
                     const std::vector<Verdict>& verdicts) {
    const detail::Instance instance = puzzle(name).parse(text);
    for (const Verdict& verdict : verdicts) {
        EXPECT_THAT(puzzle(name).verify(instance, verdict.goal, verdict.solution).value_or("right"),
                    HasSubstr(verdict.fault));
    }
}

TEST(Verifier, MagicStar) {
    expect_verdicts("magic-star", "....A....\n.x.x.x.x.\n..x...x..\n.x.x.x.x.\n....x....",
                    {{{1, 2, 4, 12, 8, 10, 6, 11, 5, 3, 7, 9}, "right"},
                     {{1, 2, 4}, "3 values, not 12"},
                     {{1, 2, 4, 12, 8, 10, 6, 11, 5, 3, 7, 7}, "7 is used 2 times"},
                     {{1, 2, 4, 13, 8, 10, 6, 11, 5, 3, 7, 9}, "12 is used 0 times"},
                     {{12, 11, 9, 1, 5, 3, 7, 2, 8, 10, 6, 4}, "clue"},
                     {{1, 4, 2, 12, 8, 10, 6, 11, 5, 3, 7, 9}, "not 26"}});
}

TEST(Verifier, SignMatrix) {
    expect_verdicts("sign-matrix", "2 +0-",
                    {{{10, -10}, "right"},
                     {{1}, "1 values, not 2"},
                     {{11, -11}, "outside -10..10"},
                     {{-1, 1}, "values 1 to 1"},
                     {{2, -1}, "values 1 to 2"}});
}

TEST(Verifier, Quento) {
    expect_verdicts("quento", "4 2\n1+3\n-5+\n7-9",
                    {{{0, 1, 2}, "right"},
                     {{0}, "1 cells, not 3"},
                     {{8, 9, 10}, "leaves the board"},
                     {{0, 1, 0}, "used twice"},
                     {{1, 2, 5}, "starts on an operator"},
                     {{2, 3, 4}, "not next to"},
                     {{0, 1, 4}, "total is 6, not 4"},
                     {{0, 1, 4}, "right", Goal::best}});
}

TEST(Verifier, Princesses) {
    expect_verdicts("princesses", "rows=2\ncolumns=3\nsize=3\nSYS\nSSY",
                    {{{0, 3, 4}, "right"},
                     {{0, 3}, "2 cells, not 3"},
                     {{0, 3, 3}, "used twice"},
                     {{0, 3, 6}, "off the grid"},
                     {{2, 3, 4}, "not connected"},
                     {{1, 2, 5}, "below the quota"},
                     {{1, 2, 5}, "right", Goal::best}});
}

TEST(Verifier, Queens) {
    expect_verdicts("queens", "n = 4\n0 1",
                    {{{1, 3, 0, 2}, "right"},
                     {{1, 3, 0}, "3 queens, not 4"},
                     {{1, 4, 0, 2}, "off the board"},
                     {{1, 3, 1, 2}, "rows 0 and 2 attack"},
                     {{1, 2, 0, 3}, "rows 0 and 1 attack"},
                     {{2, 0, 3, 1}, "placed at 0 1 is missing"}});
}

TEST(Verifier, ExactCover) {
    expect_verdicts("exact-cover", "a b | c\na c\nb c\nb\nc",
                    {{{0, 2}, "right"},
                     {{0, 1}, "'c' is covered twice"},
                     {{0}, "'b' is not covered"},
                     {{3}, "option 3 has no primary item"},
                     {{4}, "no option 4"}});
    expect_verdicts(
        "exact-cover", "a b | c\na c:red\nb c:red\nb c:blue\nb c",
        {{{0, 1}, "right"}, {{0, 2}, "'c' has two colours"}, {{0, 3}, "'c' is covered twice"}});
}

TEST(FindStrategy, KnowsTheBaselineAndSaysWhatElseThereIs) {
    const Puzzle& stars = puzzle("magic-star");
    EXPECT_EQ(find_strategy(stars, "baseline", Goal::first).name, "full-lines");
    EXPECT_THAT(refusal([&] { find_strategy(stars, "symetry", Goal::count); }),
                HasSubstr("did you mean 'symmetry'?"));
    EXPECT_THAT(refusal([&] { find_strategy(stars, "line-order", Goal::first); }),
                HasSubstr("These do: full-lines, in-place, sum-bounds, rules, candidates"));
    EXPECT_EQ(refusal([&] { default_strategy(stars, Goal::best); }),
              "magic-star has no goal 'best'. Choose from: count, first, any, all");
}

// The integers below a limit, as the children of the root.
struct Integers {
    using Node = int;
    int limit;

    Node root() const { return -1; }
    bool is_solution(Node node) const { return node >= 0; }
    void expand(Node /*node*/, auto&& child) const {
        for (int value = 0; value < limit; ++value) child(value);
    }
};

struct Listed : Integers {
    explicit Listed(int below) : Integers{below} {}
    Solution solution(Node node) const { return {node}; }
};

struct Scored : Listed {
    using Listed::Listed;
    int objective(Node node) const { return node; }
};

struct Weighted : Scored {
    using Scored::Scored;
    std::uint64_t weight(Node /*node*/) const { return 2; }
};

TEST(AddStrategy, DeducesTheGoals) {
    Registry registry;
    registry.add<int>("mine", "", Goal::count)
        .strategy<Integers>("plain", "")
        .strategy<Listed>("listed", "")
        .strategy<Scored>("scored", "")
        .strategy<Weighted>("weighted", "");
    const Puzzle mine = {kernels_of(registry).front()};
    EXPECT_EQ(mine.strategies[0].goals, std::vector{Goal::count});
    EXPECT_EQ(mine.strategies[1].goals,
              (std::vector{Goal::count, Goal::first, Goal::any, Goal::all}));
    EXPECT_EQ(mine.strategies[3].goals, std::vector{Goal::count});
    EXPECT_EQ(mine.solve(5, Goal::count, "plain").solutions, 5);
    EXPECT_EQ(mine.solve(5, Goal::count).solutions, 10);
    EXPECT_EQ(mine.solve(5, Goal::best).solution, Solution{4});
    EXPECT_THAT([&] { mine.solve(0.5, Goal::count); },
                ::testing::ThrowsMessage<InternalError>(HasSubstr("another type")));
}

}  // namespace
}  // namespace coppice::test
