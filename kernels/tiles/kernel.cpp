// The sliding-tile puzzle: its verifier and its strategies.
#include <coppice/kernels/built_in.hpp>
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/tiles/board.hpp>
#include <coppice/kernels/tiles/format.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::tiles {
namespace {

detail::Fault verify(const Instance& start, Goal /*goal*/, const Solution& moved) {
    Instance board = start;
    for (std::size_t move = 0; move < moved.size(); ++move) {
        const int tile = moved[move];
        const int blank = blank_of(board);
        const int cell =
            static_cast<int>(std::ranges::find(board.tiles, tile) - board.tiles.begin());
        if (cell == std::ssize(board.tiles)) return fmt::format("there is no tile {}", tile);
        if (distance(cell, blank, board.side) != 1) {
            return fmt::format("at move {}, tile {} is not next to the blank", move + 1, tile);
        }
        std::swap(board.tiles[cell], board.tiles[blank]);
    }
    if (std::ranges::is_sorted(board.tiles)) return std::nullopt;
    return "the tiles are not in order after the last move";
}

std::int64_t length_of(const Instance& /*board*/, const Solution& moved) {
    return std::ssize(moved);
}

}  // namespace

Puzzle<Instance> add_puzzle(Registry& registry) {
    auto puzzle = registry.add<Instance>(
        "tiles", "Solve the 8-puzzle or the 15-puzzle in the fewest moves", Goal::best);
    COPPICE_ADD_STRATEGY(puzzle, add_manhattan);
    COPPICE_ADD_STRATEGY(puzzle, add_conflicts);
    COPPICE_ADD_STRATEGY(puzzle, add_masks);
    return puzzle.format(read, write).verifier(verify).objective(length_of);
}

}  // namespace coppice::tiles
