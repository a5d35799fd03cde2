#include "puzzles.hpp"
#include "scratch.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <span>

namespace coppice::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string replaced(const std::string& text, char old, const std::string& with) {
    std::string result;
    for (const char letter : text) result += letter == old ? with : std::string(1, letter);
    return result;
}

// Of text with no character above U+FFFF.
std::string utf16(std::string_view text, bool big_endian) {
    std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
    while (!text.empty()) {
        const Character next = first_character(text);
        bytes += static_cast<char>(next.code >> (big_endian ? 8 : 0));
        bytes += static_cast<char>(next.code >> (big_endian ? 0 : 8));
        text.remove_prefix(next.bytes);
    }
    return bytes;
}

// Spaces out the cells of a grid and the signs of a matrix: the lines with no space in them, other
// than a length on its own.
std::string spaced_cells(const std::string& text) {
    std::istringstream lines(text);
    std::string result;
    for (std::string line; std::getline(lines, line); result += '\n') {
        const bool is_cells = line.find(' ') == std::string::npos &&
                              line.find_first_not_of("0123456789") != std::string::npos;
        for (const char letter : line) result += std::string(1, letter) + (is_cells ? " " : "");
    }
    return result;
}

using Form = std::string (*)(const std::string&);

// In an order in which any of them can be combined. The first few would change a name.
constexpr int edits_of_names = 3;
const std::vector<Form> edits = {
    spaced_cells,
    [](const std::string& text) { return lower_case(text); },
    [](const std::string& text) { return replaced(replaced(text, 'S', "J"), 'Y', "H"); },
    [](const std::string& text) { return replaced(text, '-', "\u2212"); },
    [](const std::string& text) { return replaced(text, '-', "\u2013"); },
    [](const std::string& text) { return "# made by: coppice --set n=1\n" + text + " # end\n"; },
    [](const std::string& text) { return "\n" + replaced(text, '\n', "\n\n"); },
    [](const std::string& text) { return "  " + replaced(text, '\n', "\n  "); },
    [](const std::string& text) { return replaced(text, '\n', " \t\n"); },
    [](const std::string& text) { return replaced(text, ' ', "\t"); },
    [](const std::string& text) { return replaced(text, ' ', "\u00a0"); },
    [](const std::string& text) { return text.substr(0, text.rfind('\n')); },
};

const std::vector<Form> savings = {
    [](const std::string& text) { return text; },
    [](const std::string& text) { return replaced(text, '\n', "\r\n"); },
    [](const std::string& text) { return replaced(text, '\n', "\r"); },
    [](const std::string& text) { return "\xef\xbb\xbf" + text; },
    [](const std::string& text) { return utf16(replaced(text, '\n', "\r\n"), false); },
    [](const std::string& text) { return utf16(text, true); },
};

void for_each_instance(const std::function<void(const Puzzle&, const detail::Instance&)>& visit) {
    for (const Puzzle& kernel : puzzles()) {
        for (const detail::Family& family : kernel.families) {
            std::vector<Settings> sizes = family.small_sizes;
            sizes.emplace_back();
            for (std::size_t i = 0; i < sizes.size(); ++i) {
                visit(kernel, generate(family, resolve(family, sizes[i]), 9, i));
            }
        }
    }
}

TEST(Reading, GivesBackWhatWasWrittenInEverySavedForm) {
    Random random(1, 0);
    for_each_instance([&](const Puzzle& kernel, const detail::Instance& instance) {
        const std::string clean = kernel.write(instance);
        const auto harmless =
            std::span(edits).subspan(kernel.name == "exact-cover" ? edits_of_names : 0);
        for (const Form edit : harmless) EXPECT_EQ(kernel.write(kernel.parse(edit(clean))), clean);
        for (const Form save : savings) {
            std::string text = clean;
            for (const Form edit : harmless) text = random.chance(0.4) ? edit(text) : text;
            EXPECT_EQ(kernel.write(kernel.parse(save(text))), clean) << text;
        }
    });
}

TEST(Reading, WhatIsReadBackHasTheSameAnswer) {
    for_each_instance([&](const Puzzle& kernel, const detail::Instance& instance) {
        const Goal goal = kernel.goal_with_one_answer();
        const std::optional<Solution> first = kernel.solve(instance, goal).solution;
        EXPECT_EQ(kernel.solve(kernel.parse(kernel.write(instance)), goal).solution, first);
        const std::string answer =
            first ? kernel.write_solution(instance, *first) : kernel.no_solution;
        EXPECT_EQ(kernel.read_solution(instance, " " + answer + " \n\n"), first);
        const bool has_any_length =
            kernel.name == "exact-cover" || kernel.name == "clique" || kernel.name == "tiles";
        if (has_any_length) return;
        EXPECT_THAT(refusal([&] { kernel.read_solution(instance, answer + "\n7"); }),
                    HasSubstr("'7'"));
        EXPECT_THAT(refusal([&] { kernel.read_solution(instance, ""); }), StartsWith("answer:1:1"));
    });
}

TEST(Reading, RefusesAnotherPuzzlesFile) {
    for_each_instance([&](const Puzzle& kernel, const detail::Instance& instance) {
        for (const Puzzle& other : puzzles()) {
            // One line is an exact cover with no option, and a board is a list of weighted edges.
            const bool is_valid = other.name == "exact-cover"
                                      ? std::ranges::count(kernel.write(instance), '\n') == 1
                                      : other.name == "clique" && kernel.name == "tiles";
            if (other.name == kernel.name || is_valid) continue;
            EXPECT_THAT(refusal([&] { other.parse(kernel.write(instance)); }), StartsWith("file:"))
                << other.name << " took\n"
                << kernel.write(instance);
        }
    });
}

TEST(Reading, AnExactCoverIsNeverWrittenAsComments) {
    const Puzzle& covers = puzzle("exact-cover");
    EXPECT_EQ(covers.write(covers.parse("# a comment\n#1 b\n#1\nb")), "_#1 _b\n_#1\n_b\n");
}

TEST(Reading, TakesSignsAsATriangleAndSeveralCases) {
    const Puzzle& signs = puzzle("sign-matrix");
    EXPECT_EQ(signs.write(signs.parse("3\n+ + 0\n  - -\n    -\n")), "3\n++0---\n");
    const auto cases = signs.read("2\n1\n0\n2\n+0-\n", "file");
    ASSERT_EQ(cases.size(), 2);
    EXPECT_EQ(signs.write(cases[0]) + signs.write(cases[1]), "1\n0\n2\n+0-\n");
}

TEST(Reading, TakesACapitalXForABlank) {
    const Puzzle& stars = puzzle("magic-star");
    for (const char* size : {"points=6", "points=7"}) {
        const std::string clean = stars.write(stars.generate("random", size));
        EXPECT_EQ(stars.write(stars.parse(replaced(clean, 'x', "X"))), clean);
    }
}

TEST(Reading, SaysWhereAndWhy) {
    const std::string not_text = "expected plain text, found other bytes; save the file as UTF-8";
    const std::vector<std::array<std::string, 3>> faults = {
        {"quento", "", "1:1: expected the target, found an empty text"},
        {"quento", "4 2\n1+3\n-5\n7-9",
         "3:3: expected cell 3 of 3 in the row, found the end of the line"},
        {"quento", "4 2\n1+3\n-5+\n", "4:1: expected row 3 of 3, found the end of the text"},
        {"quento", "4 2\n1+3\n-5+\n7-9\n+1+",
         "5:1: expected nothing after the grid's 3 rows, found '+1+'"},
        {"quento", "4 2\n1\u22123\n\u221255", "3:3: expected + or -, found '5'"},
        {"quento", "4 2\n1+3+",
         "2:4: expected the end of the line after the row's 3 cells, found '+'"},
        {"quento", "4 0",
         "1:3: the count of numbers: expected an integer from 1 to 1000, found '0'"},
        {"quento", "rows = 4\n4 2", "2:1: expected a line such as 'columns = 3', found '4'"},
        {"quento", "rows=12\ncolumns=11",
         "2:9: columns: expected at most 128 cells, found 12 x 11"},
        {"princesses", "SSSSS\nYYJYY", "2:3: expected S or Y, found 'J'"},
        {"princesses", "HHS", "1:3: expected J or H, as the grid began, found 'S'"},
        {"princesses", "sizes = 3", "1:1: unknown setting 'sizes'; did you mean 'size'?"},
        {"princesses", "size = 3\nsize = 3", "2:1: expected 'size' once, found it again"},
        {"princesses", "size = 3 4", "1:10: expected the end of the line after the value of size"},
        {"sign-matrix", "2\n+0",
         "2:3: expected sign 3 of 3 (+, - or 0), found the end of the text"},
        {"sign-matrix", "2\n+0-+", "2:4: expected the end of the line after 3 signs, found '+'"},
        {"sign-matrix", "2\n+\n0-", "3:2: expected a line no longer than the line of signs before"},
        {"sign-matrix", "2\n1 +\n", "3:1: expected the length n, found the end of the text"},
        {"sign-matrix", "33 +", "1:1: the length n: expected an integer from 1 to 32, found '33'"},
        {"magic-star", "....A....\n.x.a", "2:4: expected each clue once, found 'A' again"},
        {"magic-star", "....M", "1:5: expected a letter from A to L, or x, found 'M'"},
        {"magic-star", "points = 5\nx 11",
         "2:3: cell 2 of 10 (a number, or x): expected an integer"},
        {"exact-cover", "| no more", "1:10: expected a line of items"},
        {"exact-cover", "a b a", "1:5: expected each item once, found 'a' again"},
        {"exact-cover", "a | b | c", "1:7: expected '|' once"},
        {"exact-cover", "a b|c", "1:3: expected a name without '|' or ':', found 'b|c'"},
        {"exact-cover", "2|seat\nseat", "1:1: found '2|seat', but multiplicities are not"},
        {"exact-cover", "a 0:3|b\na", "1:3: found '0:3|b', but multiplicities are not"},
        {"exact-cover", "# a b\na b\n# a\nb\n#", "1:1: this line could be a comment"},
        {"clique", "p edge 3 2\ne 1 2", "1:10: expected 2 edges, found only 1; is the file cut"},
        {"clique", "p edge 3 3\ne 1 2\ne 2 1\ne 1 3\ne 3 1",
         "1:10: expected 3 edges, found only 2"},
        {"exact-cover", "a b\na c", "2:3: expected an item of the first line, found 'c'"},
        {"exact-cover", "a b\na b:1", "2:3: found 'b:1', but only a secondary item can have"},
        {"exact-cover", "a | b\na b:", "2:3: expected a colour after 'b:'"},
        {"exact-cover", "a b\nb a b", "2:5: expected each item once in an option"},
        {"queens", "8", "1:1: expected a line such as 'n = 8', found '8'"},
        {"queens", "n = 010", "1:5: n: expected an integer from 1 to 32, found '010'"},
        {"queens", "n = 4\n1 1\n1 1", "3:1: expected each queen once, found '1 1' again"},
        {"queens", "n = 4\n1 4",
         "2:3: a queen's column: expected an integer from 0 to 3, found '4'"},
        {"queens", "n = 4\n# caf\xe9", "2:6: " + not_text},
        {"queens", std::string("n\0", 2), "1:2: " + not_text},
        {"queens", "\xff\xfe!", "1:1: " + not_text},
        {"uts", "tree = T1\nq = 0.5",
         "2:5: q: expected either 'tree' or a tree's rules, found both"},
        {"uts", "q = nan", "1:5: q: expected a number from 0 to 1, found 'nan'"},
        {"uts", "shape = expdec\ndepth = 1", "2:9: depth: expected an integer from 2"},
    };
    for (const auto& fault : faults) {
        EXPECT_THAT(refusal([&] { puzzle(fault[0]).parse(fault[1]); }),
                    StartsWith("file:" + fault[2]));
    }
}

TEST(Reading, Files) {
    const Scratch scratch;
    const auto refusal_of = [](const std::filesystem::path& file) {
        return refusal([&] { read_text_file(file); });
    };
    EXPECT_EQ(read_text_file(scratch.write("a", "\xff\xfe\x3c\xd8\x33\xdf")), "\U0001f333");
    EXPECT_THAT(refusal_of(scratch.path()), HasSubstr("found a directory"));
    EXPECT_THAT(refusal_of(scratch / "absent"), HasSubstr("absent: cannot be opened"));
    EXPECT_THAT(refusal_of(scratch.write("big", std::string(max_text_bytes + 1, ' '))),
                HasSubstr("limit of 16 MiB"));
}

}  // namespace
}  // namespace coppice::test
