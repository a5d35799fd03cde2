#include <coppice/generators/built_in.hpp>
#include <coppice/generators/common.hpp>

#include <algorithm>
#include <cstdlib>

namespace coppice::queens {
namespace {

bool attacks(const Square& a, const Square& b) {
    return a.row == b.row || a.column == b.column ||
           std::abs(a.row - b.row) == std::abs(a.column - b.column);
}

// Each queen goes on a random square that no earlier one attacks, or failing that on any free one.
Instance place_at_random(const Parameters& parameters, Random& random) {
    Instance board{.n = parameters.integer("n")};
    std::vector<Square> squares;
    for (int row = 0; row < board.n; ++row) {
        for (int column = 0; column < board.n; ++column) squares.push_back({row, column});
    }
    random.shuffle(squares);
    const auto is_safe = [&](const Square& square) {
        return std::ranges::none_of(board.placed,
                                    [&](const Square& queen) { return attacks(queen, square); });
    };
    for (int left = parameters.integer("placed"); left > 0; --left) {
        auto square = std::ranges::find_if(squares, is_safe);
        if (square == squares.end()) square = squares.begin();
        board.placed.push_back(*square);
        squares.erase(square);
    }
    std::ranges::sort(board.placed, {},
                      [](const Square& queen) { return queen.row * max_n + queen.column; });
    return board;
}

std::vector<Instance> simpler(const Instance& board) {
    std::vector<Instance> boards;
    if (board.n > 1) {
        Instance& smaller = boards.emplace_back(board);
        const int last = --smaller.n;
        std::erase_if(smaller.placed,
                      [&](const auto& queen) { return queen.row == last || queen.column == last; });
    }
    for (int queen = 0; queen < std::ssize(board.placed); ++queen) {
        auto& placed = boards.emplace_back(board).placed;
        placed.erase(placed.begin() + queen);
    }
    return boards;
}

}  // namespace

void add_families(Puzzle<Instance> puzzle) {
    puzzle.shrinker(simpler);
    puzzle.family({
        .name = "random",
        .summary = "Queens placed at random, non-attacking if possible; may have no solution",
        .parameters = {IntegerParameter{"n", 8, 1, max_n, "the side of the board"},
                       IntegerParameter{"placed", 0, 0, max_n, "queens already placed"}},
        .generate = place_at_random,
        .validate =
            [](const Parameters& parameters) {
                detail::require_at_most(parameters, "placed", parameters.integer("n"), "n");
            },
        .small_sizes = std::vector<Settings>{{{"n", "1"}},
                                             {{"n", "2"}},
                                             {{"n", "4"}, {"placed", "1"}},
                                             {{"n", "5"}},
                                             {{"n", "6"}, {"placed", "6"}},
                                             {{"n", "8"}},
                                             {{"n", "9"}},
                                             {{"n", "10"}, {"placed", "2"}},
                                             {{"n", "13"}, {"placed", "6"}}},
    });
}

}  // namespace coppice::queens
