#include <coppice/generators/built_in.hpp>
#include <coppice/generators/common.hpp>
#include <coppice/kernels/tiles/board.hpp>

#include <numeric>

namespace coppice::tiles {
namespace {

Instance walked(const Parameters& parameters, Random& random) {
    const int side = parameters.integer("side");
    Instance board{side, std::vector<int>(side * side)};
    std::iota(board.tiles.begin(), board.tiles.end(), 0);
    for (int moves = parameters.integer("moves"), blank = 0, last = -1; moves > 0; --moves) {
        std::vector<int> cells = neighbours_of(blank, side);
        std::erase(cells, last);
        last = std::exchange(blank, cells[random.between(0, static_cast<int>(cells.size()) - 1)]);
        std::swap(board.tiles[last], board.tiles[blank]);
    }
    return board;
}

Instance uniform_board(const Parameters& parameters, Random& random) {
    const int side = parameters.integer("side");
    for (;;) {
        Instance board{side, detail::shuffled(0, side * side, random)};
        if (is_solvable(board)) return board;
    }
}

// Each board one move away that is closer to the goal by distance.
std::vector<Instance> simpler(const Instance& board) {
    std::vector<Instance> boards;
    for (const int cell : neighbours_of(blank_of(board), board.side)) {
        Instance next = board;
        std::swap(next.tiles[cell], next.tiles[blank_of(board)]);
        if (manhattan_distance(next) < manhattan_distance(board)) boards.push_back(next);
    }
    return boards;
}

}  // namespace

void add_families(Puzzle<Instance> puzzle) {
    const auto size = [](const char* side, const char* moves) {
        return Settings{{"side", side}, {"moves", moves}};
    };
    puzzle.shrinker(simpler);
    puzzle.family({
        .name = "walk",
        .summary = "Random moves from the goal, none of which undoes the last",
        .parameters = {IntegerParameter{"side", max_side, 3, max_side, "cells in a row"},
                       IntegerParameter{"moves", 50, 0, 1'000'000, "the length of the walk"}},
        .generate = walked,
        .solvable = true,
        .small_sizes = std::vector{size("3", "0"), size("4", "1"), size("3", "9"), size("4", "24")},
    });
    puzzle.family({
        .name = "uniform",
        .summary = "Any board that can be solved; one of side 4 takes seconds or minutes",
        .parameters = {IntegerParameter{"side", 3, 3, max_side, "cells in a row"}},
        .generate = uniform_board,
        .solvable = true,
        .small_sizes = std::vector<Settings>{{{"side", "3"}}},
    });
}

}  // namespace coppice::tiles
