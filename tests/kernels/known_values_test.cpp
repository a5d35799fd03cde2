#include "puzzles.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

namespace coppice::test {
namespace {

std::uint64_t count_of(const std::string& kernel, const std::string& family,
                       const std::string& settings) {
    return puzzle(kernel).solve(puzzle(kernel).generate(family, settings), Goal::count).solutions;
}

// `settings` ends with the name of a parameter, which runs up from `first`.
void expect_counts(const std::string& kernel, const std::string& family,
                   const std::string& settings, int first,
                   const std::vector<std::uint64_t>& counts) {
    for (const std::uint64_t count : counts) {
        const std::string all = settings + "=" + std::to_string(first++);
        EXPECT_EQ(count_of(kernel, family, all), count) << all;
    }
}

TEST(KnownValues, MagicStarsAreOeisA200720TimesTheirSymmetries) {
    expect_counts("magic-star", "random", "clues=0 points", 5, {0, 960, 1008, 1792, 54252});
}

TEST(KnownValues, TheBlankPicture) {
    const Puzzle& stars = puzzle("magic-star");
    const detail::Instance blank = stars.generate("random", "clues=0");
    EXPECT_EQ(stars.solve(blank, Goal::count, "full-lines").nodes, 1'573'585);
    EXPECT_EQ(stars.write_solution(blank, *stars.solve(blank, Goal::first).solution),
              "....A....\n.B.D.L.H.\n..J...F..\n.K.E.C.G.\n....I....");
}

TEST(KnownValues, EveryRungCountsBlankStarsOfBothParities) {
    const Puzzle& stars = puzzle("magic-star");
    for (const char* rung : {"all-lines", "line-order", "symmetry", "complement", "pairs"}) {
        EXPECT_EQ(stars.solve(stars.generate("random", "clues=0"), Goal::count, rung).solutions,
                  960);
        const detail::Instance seven = stars.generate("random", "clues=0 points=7");
        EXPECT_EQ(stars.solve(seven, Goal::count, rung).solutions, 1008) << rung;
    }
}

TEST(KnownValues, TheJudgesSignMatrix) {
    const Puzzle& signs = puzzle("sign-matrix");
    const detail::Instance matrix = signs.parse("4 -+0++++--+");
    EXPECT_EQ(signs.solve(matrix, Goal::count).solutions, 120);
    EXPECT_EQ(signs.solve(matrix, Goal::first).solution, (Solution{-1, 3, -2, 1}));
    for (const detail::Strategy& rung : signs.strategies) {
        EXPECT_EQ(signs.solve(signs.parse("2 +00"), Goal::count, rung.name).solutions, 0);
    }
}

TEST(KnownValues, DominoTilingsAreOeisA004003AndA005178) {
    expect_counts("exact-cover", "dominoes", "rows=4 columns", 2, {5, 11, 36, 95, 281, 781});
    EXPECT_EQ(count_of("exact-cover", "dominoes", "rows=10 columns=10"), 258'584'046'368);
    EXPECT_EQ(count_of("exact-cover", "dominoes", "rows=3 columns=5"), 0);
}

TEST(KnownValues, LangfordPairsAreTwiceOeisA014552) {
    expect_counts("exact-cover", "langford", "pairs", 1, {0, 0, 2, 2, 0, 0, 52, 300});
}

// If every sum is positive, each number is free from 1 up.
TEST(KnownValues, ASignMatrixOfPlusesHasAPowerOfItsRange) {
    const Puzzle& signs = puzzle("sign-matrix");
    const detail::Instance matrix = signs.parse("19 " + std::string(19 * 20 / 2, '+'));
    EXPECT_EQ(signs.solve(matrix, Goal::count).solutions, 10'000'000'000'000'000'000U);
}

TEST(KnownValues, SolvableSignStringsAreOeisA000670) {
    const Puzzle& signs = puzzle("sign-matrix");
    std::vector<std::string> strings = {""};
    int n = 0;
    for (const int expected : {3, 13, 75, 541}) {
#ifndef NDEBUG
        if (n == 3) break;
#endif
        for (++n; std::ssize(strings[0]) < n * (n + 1) / 2;) {
            for (const std::string& start : std::exchange(strings, {})) {
                for (const char sign : {'+', '-', '0'}) strings.push_back(start + sign);
            }
        }
        int solvable = 0;
        for (const std::string& string : strings) {
            const detail::Instance matrix = signs.parse(std::to_string(n) + ' ' + string);
            solvable += signs.solve(matrix, Goal::first).solution.has_value();
        }
        EXPECT_EQ(solvable, expected);
    }
}

TEST(KnownValues, DifferencesMeetsNoDeadEnd) {
    const Puzzle& signs = puzzle("sign-matrix");
    for (const std::string range : {"1", "10", "1000"}) {
        for (int n = 1; n <= 32; ++n) {
            const auto matrix =
                signs.generate("planted", "range=" + range + " n=" + std::to_string(n), n);
            const Answer answer = signs.solve(matrix, Goal::first, "differences");
            EXPECT_EQ(answer.nodes, n + 1);
            EXPECT_EQ(signs.verify(matrix, Goal::first, answer.solution.value()), std::nullopt);
        }
    }
}

// On a board of zeros, every path has the total 0.
TEST(KnownValues, QuentoPaths) {
    const Puzzle& quento = puzzle("quento");
    const std::vector<std::uint64_t> small = {5, 24, 64, 72, 40, 0};
    const std::vector<std::uint64_t> large = {13, 96, 500, 2152, 7640, 22624};
    for (const detail::Strategy& rung : quento.strategies) {
        for (int numbers = 1; numbers <= 6; ++numbers) {
            const std::string task = "0 " + std::to_string(numbers) + "\n";
            const auto three = quento.parse(task + "0+0\n+0+\n0+0");
            const auto five =
                quento.parse("rows=5\ncolumns=5\n" + task + "0+0+0\n+0+0+\n0+0+0\n+0+0+\n0+0+0");
            EXPECT_EQ(quento.solve(three, Goal::count, rung.name).solutions, small[numbers - 1]);
            EXPECT_EQ(quento.solve(five, Goal::count, rung.name).solutions, large[numbers - 1]);
        }
    }
}

TEST(KnownValues, ConnectedSets) {
    expect_counts("princesses", "uniform", "quota=0 size", 1,
                  {25, 40, 94, 228, 571, 1436, 3546, 8409});
    int n = 0;
    for (const std::uint64_t a272435 : {1, 4, 22, 113, 571, 2816, 13616, 64678}) {
        std::ostringstream settings;
        ++n;
        settings << "quota=0 rows=" << n << " columns=" << n << " size=" << n;
        EXPECT_EQ(count_of("princesses", "uniform", settings.str()), a272435);
    }
    const Puzzle& sets = puzzle("princesses");
    EXPECT_EQ(sets.solve(sets.generate("uniform", ""), Goal::count, "subsets").nodes, 726'206);
}

TEST(KnownValues, QueensAreOeisA000170) {
    expect_counts("queens", "random", "n", 1, {1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200});
    const Puzzle& queens = puzzle("queens");
    EXPECT_EQ(queens.solve(queens.parse("n = 8"), Goal::count, "bitboard").nodes, 2057);
#ifdef NDEBUG
    EXPECT_EQ(queens.solve(queens.parse("n = 13"), Goal::count, "bitboard").nodes, 4'674'890);
#endif
}

TEST(KnownValues, ExactCoverCountsTilingsAndSudokuGrids) {
    const Puzzle& covers = puzzle("exact-cover");
    const auto count = [&](const std::string& family, const std::string& settings) {
        return covers.solve(covers.generate(family, settings), Goal::count, "first-item").solutions;
    };
    EXPECT_EQ(count("sudoku", "box=2 clues=0"), 288);
    EXPECT_EQ(count("pentominoes", "rows=3 columns=20"), 8);
#ifdef NDEBUG
    EXPECT_EQ(count("pentominoes", "rows=15 columns=4"), 1472);
#endif
    EXPECT_EQ(covers.solve(covers.parse("#1 #2\n#1\n#2\n#2 #1"), Goal::count).solutions, 2);
}

void expect_tree(const std::string& rules, std::uint64_t size, int depth, std::uint64_t leaves) {
    const Puzzle& uts = puzzle("uts");
    std::string text = rules;
    std::ranges::replace(text, ' ', '\n');
    const Answer answer = uts.solve(uts.parse(text), Goal::all);
    EXPECT_EQ(answer.nodes, size) << rules;
    EXPECT_EQ(answer.solutions, leaves) << rules;
    EXPECT_EQ(std::ranges::max(answer.all).front(), depth) << rules;
}

TEST(KnownValues, SmallUtsTrees) {
    expect_tree("shape=fixed depth=6 root=19", 16000, 6, 12839);
    expect_tree("shape=linear depth=10 root=34", 5577, 10, 3111);
    expect_tree("shape=cyclic depth=8 root=502", 6244, 41, 3652);
    expect_tree("shape=expdec depth=10 root=19", 11260, 26, 5712);
    expect_tree("kind=binomial b0=20 q=0.124875 m=8 root=42", 6213, 67, 5438);
    expect_tree("kind=hybrid depth=8 b0=6 root=1", 15914, 73, 11966);
    expect_tree("shape=fixed depth=3 b0=60 root=19", 193808, 3, 189813);
    expect_tree("kind=balanced", 5461, 6, 4096);
}

TEST(KnownValues, PublishedUtsTrees) {
#ifndef NDEBUG
    GTEST_SKIP() << "20 million hashes take too long without optimisation";
#endif
    int number = 0;
    for (const std::uint64_t size : {4130071, 4117769, 4112897, 4132453, 4147582}) {
        const auto tree = puzzle("uts").parse("tree = T" + std::to_string(++number));
        EXPECT_EQ(puzzle("uts").solve(tree, Goal::count).nodes, size) << number;
    }
}

TEST(KnownValues, AUtsLeafPrintsItsDepthAndState) {
    const Puzzle& uts = puzzle("uts");
    const detail::Instance tree = uts.parse("tree = T3");
    EXPECT_EQ(uts.write_solution(tree, *uts.solve(tree, Goal::first).solution),
              "1 7407806c9e18f6e1d4d944809de9c0c94b892757");
}

void check_public_case(const Puzzle& kernel, std::filesystem::path file) {
    SCOPED_TRACE(file);
    const auto instances = kernel.read(read_text_file(file), "file");
    std::istringstream expected(read_text_file(file.replace_extension(".out")));
    for (const detail::Instance& instance : instances) {
        std::string text;
        std::getline(expected, text, instances.size() > 1 ? '\n' : '\0');
        const Answer answer = kernel.solve(instance, kernel.default_goal);
        if (kernel.default_goal == Goal::count) {
            EXPECT_EQ(answer.solutions, std::stoull(text));
            continue;
        }
        const std::optional<Solution> theirs = kernel.read_solution(instance, text);
        ASSERT_EQ(answer.solution.has_value(), theirs.has_value());
        if (!theirs) continue;
        EXPECT_EQ(kernel.verify(instance, Goal::first, *theirs), std::nullopt);
        EXPECT_EQ(kernel.verify(instance, Goal::first, *answer.solution), std::nullopt);
        EXPECT_TRUE(kernel.name != "magic-star" || answer.solution == theirs);
    }
}

TEST(KnownValues, PublicCases) {
    const std::filesystem::path cases = COPPICE_PUBLIC_CASES;
    if (!is_directory(cases)) GTEST_SKIP() << "no public cases at " << cases;
    for (const char* name : {"magic-star", "sign-matrix", "quento", "princesses"}) {
        for (const auto& entry : std::filesystem::directory_iterator(cases / name)) {
            if (entry.path().extension() == ".in") check_public_case(puzzle(name), entry.path());
        }
    }
}

}  // namespace
}  // namespace coppice::test
