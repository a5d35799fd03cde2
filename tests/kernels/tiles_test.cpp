// The sliding-tile puzzle against breadth-first search, and against Korf's table.
#include <coppice/base/files.hpp>
#include <coppice/kernels/tiles/board.hpp>

#include "puzzles.hpp"

#include <gmock/gmock.h>

#include <deque>
#include <fstream>
#include <map>

namespace coppice::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using Board = tiles::Instance;

std::vector<Board> boards_in(const std::string& text) {
    std::vector<Board> boards;
    for (const detail::Instance& one : puzzle("tiles").read(text, "file"))
        boards.push_back(std::any_cast<Board>(one));
    return boards;
}

// Of every board of side 3 that can be solved, written as its digits.
std::map<std::string, int> moves_from_the_goal() {
    std::map<std::string, int> moves{{"012345678", 0}};
    for (std::deque<std::string> queue{"012345678"}; !queue.empty(); queue.pop_front()) {
        const int blank = static_cast<int>(queue.front().find('0'));
        const int further = moves[queue.front()] + 1;
        for (const int cell : {blank - 3, blank + 3, blank - 1, blank + 1}) {
            if (cell < 0 || cell > 8 || (cell / 3 != blank / 3 && cell % 3 != blank % 3)) continue;
            std::string next = queue.front();
            std::swap(next[blank], next[cell]);
            if (moves.emplace(next, further).second) queue.push_back(next);
        }
    }
    return moves;
}

TEST(Tiles, KnownValuesOfBreadthFirstSearch) {
    const Puzzle& kernel = puzzle("tiles");
    const std::map<std::string, int> truth = moves_from_the_goal();
    ASSERT_EQ(truth.size(), 181'440);
    Random random(1, 0);
    std::string digits = "012345678";
    for (int trial = 0; trial < 200; ++trial, random.shuffle(digits)) {
        Board board{3};
        for (const char digit : digits) board.tiles.push_back(digit - '0');
        for (const detail::Strategy& rung : kernel.strategies) {
            SCOPED_TRACE(rung.name + ' ' + digits);
            const Answer answer = kernel.solve(board, Goal::best, rung.name);
            if (!truth.contains(digits)) {
                EXPECT_EQ(answer.solution, std::nullopt);
                EXPECT_EQ(answer.nodes, 1);
                continue;
            }
            EXPECT_EQ(answer.objective, truth.at(digits));
            EXPECT_EQ(answer.solution.value().size(), truth.at(digits));
            EXPECT_EQ(kernel.verify(board, Goal::best, *answer.solution), std::nullopt);
        }
    }
}

TEST(Tiles, MasksMakeThePassesOfManhattanAndConflictsEnterFewerNodes) {
    const Puzzle& kernel = puzzle("tiles");
    for (int index = 0; index < 8; ++index) {
        const detail::Instance board = kernel.generate("walk", "moves=36", index);
        const Answer plain = kernel.solve(board, Goal::best, "manhattan");
        const Options scalar{.engine = Engine::sequential, .simd = false};
        EXPECT_EQ(kernel.solve(board, Goal::best, "masks", scalar).passes, plain.passes);
        Answer shared = kernel.solve(board, Goal::best, "masks", {.threads = 2});
        EXPECT_EQ(kernel.verify(board, Goal::best, shared.solution.value()), std::nullopt);
        shared.passes.back().nodes = plain.passes.back().nodes;
        EXPECT_EQ(shared.passes, plain.passes);
        const Answer tighter = kernel.solve(board, Goal::best, "conflicts");
        EXPECT_EQ(tighter.objective, plain.objective);
        EXPECT_LE(tighter.nodes, plain.nodes);
    }
}

// The moves that a search has not yet tried when it meets the solution.
std::uint64_t moves_right_of(const Solution& moved, Board board) {
    std::uint64_t moves = 0;
    int last_blank = -1;
    for (const int tile : moved) {
        const int blank = tiles::blank_of(board);
        const auto cell = std::ranges::find(board.tiles, tile);
        for (const int other : tiles::neighbours_of(blank, board.side)) {
            moves += other > cell - board.tiles.begin() && other != last_blank ? 1 : 0;
        }
        std::swap(*cell, board.tiles[last_blank = blank]);
    }
    return moves;
}

// Korf counted the root only once, and stopped at the solution.
TEST(Tiles, KnownValuesOfKorf) {
    const auto file = std::filesystem::path(COPPICE_PUBLIC_CASES) / "../files/korf100.tsv";
    if (!exists(file)) GTEST_SKIP() << "no table at " << file;
    const std::vector<Board> boards = boards_in(read_text_file(file));
    ASSERT_EQ(boards.size(), 100);
    std::ifstream table(file);
    std::string line;
    std::getline(table, line);
    int solved = 0;
    for (const Board& board : boards) {
        std::getline(table, line);
        const std::vector<std::string> columns = split(line, '\t');
        EXPECT_EQ(tiles::manhattan_distance(board), std::stoi(columns[2]));
        if (std::stoull(columns[4]) > 2'000'000) continue;
        const Answer answer = puzzle("tiles").solve(board, Goal::best, "manhattan");
        EXPECT_EQ(answer.objective, std::stoi(columns[3]));
        EXPECT_EQ(answer.nodes - answer.passes.size() - moves_right_of(*answer.solution, board) + 1,
                  std::stoull(columns[4]));
        ++solved;
    }
    EXPECT_GT(solved, 5);
}

TEST(Tiles, EveryLayoutGivesTheSameBoard) {
    const Board board{3, {3, 1, 2, 4, 0, 5, 6, 7, 8}};
    for (const char* text : {"3 1 2\n4 0 5\n6 7 8", "3 1 2 4 0 5 6 7 8", "17 3 1 2 4 0 5 6 7 8",
                             "3,1,2\n4,0,5\n6,7,8", "3 3\n3 1 2 4 0 5 6 7 8\n0 1 2 3 4 5 6 7 8",
                             "3 3\n3 1 2\n4 0 5\n6 7 8\n\n0 1 2\n3 4 5\n6 7 8",
                             "number\ttiles\tlength\n1\t3 1 2 4 0 5 6 7 8\t2"}) {
        EXPECT_EQ(boards_in(text), std::vector{board}) << text;
    }
    EXPECT_EQ(boards_in("3 1 2\n4 0 5\n6 7 8\n\n3 1 2 4 0 5 6 7 8").size(), 2);
}

TEST(Tiles, ABadBoardIsRefusedWithItsPlace) {
    for (const auto& [text, error] : std::map<std::string, std::string>{
             {"", "file:1:1: expected a board"},
             {"0 1 2\n3 4 5\n6 7 7", "file:3:5: expected each of 0 to 8 once, found 7 again"},
             {"1 2 3\n4 5 6\n7 8 9", "file:3:5: tile 9 of 9: expected an integer from 0 to 8"},
             {"0 1 2\n3 4\n6 7 8", "file:2:4: expected tile 6 of 9, found the end of the line"},
             {"0 1 2\n3 4 5 6\n7 8", "file:2:7: expected the end of the line after 3 tiles"},
             {"1 2 3 4 5 6 7 8", "file:1:1: expected a board of 9 or 16 tiles"},
             {"3 4\n", "file:1:3: expected 3 columns"},
             {"3 3\n0 1 2 3 4 5 6 7 8\n1 2 3 4 5 6 7 8 0", "file:3:1: expected the goal 0 1 2"}}) {
        EXPECT_THAT(refusal([own = text] { boards_in(own); }), StartsWith(error));
    }
}

TEST(Tiles, TheVerifierReplaysTheMoves) {
    const Board board{3, {3, 1, 2, 4, 0, 5, 6, 7, 8}};
    const auto verdict = [&](const Solution& moved) {
        return puzzle("tiles").verify(board, Goal::best, moved).value_or("right");
    };
    EXPECT_EQ(verdict({4, 3}), "right");
    EXPECT_THAT(verdict({4}), HasSubstr("not in order"));
    EXPECT_THAT(verdict({3, 4}), HasSubstr("at move 1, tile 3 is not next to the blank"));
    EXPECT_THAT(verdict({0}), HasSubstr("tile 0 is not next to the blank"));
    EXPECT_THAT(verdict({9}), HasSubstr("no tile 9"));
}

}  // namespace
}  // namespace coppice::test
