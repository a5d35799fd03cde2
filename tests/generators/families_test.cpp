#include <coppice/generators/latin_square.hpp>

#include "../kernels/puzzles.hpp"

#include <gmock/gmock.h>

#include <array>
#include <climits>
#include <map>

namespace coppice::test {
namespace {

// FNV-1a.
std::uint64_t digest(const std::string& text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
    return hash;
}

// Published seeds depend on these. A failure here means that the change must be undone, or become a
// new family.
TEST(Families, GiveTheSameBytesForGood) {
    struct Golden {
        std::string grown;
        std::uint64_t digest;  // of the first five instances, at the default size and grown
    };
    const std::map<std::string, Golden> goldens = {
        {"magic-star planted", {"points=13 clues=9", 0x6200aba28490fba0}},
        {"magic-star random", {"points=16 clues=20", 0x1c66ec7ea0a8d253}},
        {"sign-matrix planted", {"n=32 range=1000", 0xee498df77b1d2f91}},
        {"sign-matrix weak-order", {"n=20 range=7", 0x161ad131f8b7a970}},
        {"sign-matrix flipped", {"n=15", 0x9b9f054d2727d69c}},
        {"quento planted", {"rows=8 columns=16 numbers=64", 0x4f6be7b821a91eb8}},
        {"quento random", {"rows=5 columns=4 numbers=7", 0xecb752f83ce5195a}},
        {"quento just-too-big", {"rows=7 columns=7 numbers=10", 0xc688362dfa6dfbd4}},
        {"princesses uniform", {"rows=9 columns=11 size=12 density=30", 0xa05fdc11536cb4a9}},
        {"princesses clustered", {"rows=11 columns=9 quota=2 density=30", 0x11b627195fd23eb3}},
        {"queens random", {"n=32 placed=30", 0x42748a53499e7988}},
        {"exact-cover pentominoes", {"rows=10 columns=6", 0x10f86ec32430af9f}},
        {"exact-cover sudoku", {"box=4 clues=100", 0x4c34378f9d97baf0}},
        {"exact-cover random", {"items=50 secondary=9 size=20", 0x71f5f8b1589b776e}},
        {"exact-cover dominoes", {"rows=3 columns=8", 0xdb23ae093149b55c}},
        {"exact-cover latin", {"order=21 holes=99", 0xa6474c2fe11388cb}},
        {"exact-cover langford", {"pairs=3", 0x297cf9bd2ebca5e9}},
        {"exact-cover coloured", {"items=30 colours=7", 0xeb59b4c150d544d1}},
        {"clique sparse", {"vertices=50 edges=80", 0x30d8757cb5db44bd}},
        {"tiles walk", {"side=3 moves=200", 0xc2539e2e10dae5ad}},
        {"tiles uniform", {"side=4", 0xa3e1acdc5aa211c7}},
        {"clique uniform", {"vertices=30 density=0.9", 0x5a4ba416ad58470e}},
        {"clique planted", {"vertices=70 size=20", 0xd5925c8371d7c1b1}},
        {"uts sample", {"tree=T3L", 0xc1b13ed876e1e51}},
        {"uts binomial", {"q=0.2 m=4", 0x2b30ec3fd20c840e}},
        {"uts geometric", {"shape=cyclic b0=2.5", 0x3f0440baa7ef6943}},
    };
    for (const Puzzle& kernel : puzzles()) {
        for (const detail::Family& family : kernel.families) {
            const std::string name = kernel.name + ' ' + family.name;
            std::string text;
            for (int index = 0; index < 5; ++index) {
                text += kernel.write(kernel.generate(family.name, "", index));
                text += kernel.write(kernel.generate(family.name, goldens.at(name).grown, index));
            }
            EXPECT_EQ(digest(text), goldens.at(name).digest) << name << " now gives\n" << text;
        }
    }
}

TEST(Families, KeepTheirWordOnSolvability) {
    for (const Puzzle& kernel : puzzles()) {
        for (const detail::Family& family : kernel.families) {
            for (const Settings& size : family.small_sizes) {
                const Settings settings = resolve(family, size);
                EXPECT_EQ(resolve(family, settings), settings);
                for (int index = 0; family.solvable && index < 10; ++index) {
                    const detail::Instance instance = generate(family, settings, 2, index);
                    const Goal goal = kernel.goal_with_one_answer();
                    EXPECT_EQ(kernel.solve(instance, goal).solutions > 0, family.solvable)
                        << kernel.write(instance);
                }
            }
        }
    }
}

TEST(Families, NeedNoSettingsLineAtTheJudgesSize) {
    for (const char* name : {"magic-star", "sign-matrix", "quento", "princesses"}) {
        for (const detail::Family& family : puzzle(name).families) {
            EXPECT_EQ(puzzle(name).write(puzzle(name).generate(family.name, "")).find('='),
                      std::string::npos);
        }
    }
}

TEST(Families, RefuseImpossibleParameters) {
    const std::vector<std::array<std::string, 4>> faults = {
        {"magic-star", "planted", "points=5",
         "points: expected an integer from 6 to 16, found '5'"},
        {"magic-star", "random", "clues=13", "clues: expected at most 12"},
        {"magic-star", "random", "clue=1", "did you mean 'clues'?"},
        {"sign-matrix", "planted", "range=0", "range: expected an integer from 1 to 1000"},
        {"quento", "planted", "numbers=6", "numbers: expected at most 5"},
        {"quento", "random", "rows=12 columns=11", "columns: expected at most 10"},
        {"quento", "just-too-big", "rows=7 columns=7 numbers=20", "numbers: expected at most 13"},
        {"princesses", "uniform", "size=26", "size: expected at most 25"},
        {"princesses", "clustered", "quota=8", "quota: expected at most 7"},
        {"queens", "random", "placed=9", "placed: expected at most 8"},
        {"uts", "sample", "tree=T9", "tree: unknown value 'T9'"},
        {"uts", "binomial", "q=0.125", "expected q * m below 1"},
        {"uts", "geometric", "shape=expdec b0=1", "expected b0 and depth above 1"},
    };
    for (const auto& fault : faults) {
        const auto& family = find_named("family", fault[1], puzzle(fault[0]).families);
        EXPECT_THAT(refusal([&] { resolve(family, settings_of(fault[2])); }),
                    ::testing::HasSubstr(fault[3]));
    }
}

TEST(Families, ResolveToOneSpelling) {
    EXPECT_EQ(resolve(puzzle("uts").families[1], settings_of("q=1.0e-1 m=+4")),
              settings_of("b0=2000 q=0.1 m=4"));
    EXPECT_EQ(resolve(puzzle("princesses").families[0], settings_of("size=10")).at("quota"), "6");
    EXPECT_THAT(refusal([] { Parameters(settings_of("n=1")).integer("m"); }),
                ::testing::HasSubstr("unknown parameter 'm'"));
}

// Of the 576 squares of order 4, a quarter are Klein's group in disguise. Shuffling the rows,
// columns and digits of one square would give only those, or none.
TEST(Families, DrawEveryLatinSquareAlike) {
    Random random(1, 0);
    std::map<std::vector<int>, int> draws;
    for (int trial = 0; trial < 20 * 576; ++trial) ++draws[detail::random_latin_square(4, random)];
    EXPECT_EQ(draws.size(), 576);
    double chi_squared = 0;
    for (const auto& [square, count] : draws) chi_squared += (count - 20) * (count - 20) / 20.0;
    EXPECT_LT(chi_squared, 700);
    const Puzzle& covers = puzzle("exact-cover");
    EXPECT_EQ(covers.solve(covers.generate("latin", "order=4 holes=16"), Goal::count).solutions,
              576);
}

TEST(Random, DependsOnAllBitsOfSeedAndIndex) {
    std::map<int, int> seen;
    for (const std::uint64_t seed : {0ULL, 1ULL, 1ULL << 32}) {
        for (const std::uint64_t index : {0ULL, 1ULL, 1ULL << 32}) {
            ++seen[Random(seed, index).between(INT_MIN, INT_MAX)];
        }
    }
    EXPECT_EQ(seen.size(), 9);
    EXPECT_THROW(Random(1, 0).between(1, 0), std::invalid_argument);
}

TEST(Random, IsEven) {
    Random random(1, 0);
    std::map<std::string, int> orders;
    int hits = 0;
    for (int trial = 0; trial < 6000; ++trial) {
        std::string order = "abc";
        random.shuffle(order);
        ++orders[order];
        hits += random.chance(0.25);
    }
    EXPECT_EQ(orders.size(), 6);
    for (const auto& order : orders) EXPECT_NEAR(order.second, 1000, 120);
    EXPECT_NEAR(hits, 1500, 140);
}

TEST(Random, DrawsRealsEvenlyAndForGood) {
    Random random(1, 0);
    std::seed_seq words{1, 0, 0, 0};
    EXPECT_EQ(random.real(0, 0x1p53), static_cast<double>(std::mt19937_64(words)() >> 11));
    std::array<int, 4> quarters{};
    for (int i = 0; i < 4000; ++i)
        ++quarters.at(static_cast<int>(std::floor(random.real(-3, 1))) + 3);
    for (const int draws : quarters) EXPECT_NEAR(draws, 1000, 120);
    EXPECT_THROW(random.real(1, 0), std::invalid_argument);
}

}  // namespace
}  // namespace coppice::test
