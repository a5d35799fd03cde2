#include <coppice/kernels/tiles/board.hpp>

#include <algorithm>

namespace coppice::tiles {

int blank_of(const Instance& board) {
    return static_cast<int>(std::ranges::find(board.tiles, 0) - board.tiles.begin());
}

std::vector<int> neighbours_of(int cell, int side) {
    std::vector<int> cells;
    for (int other = 0; other < side * side; ++other) {
        if (distance(cell, other, side) == 1) cells.push_back(other);
    }
    return cells;
}

int manhattan_distance(const Instance& board) {
    int sum = 0;
    for (int cell = 0; cell < std::ssize(board.tiles); ++cell) {
        if (board.tiles[cell] != 0) sum += distance(cell, board.tiles[cell], board.side);
    }
    return sum;
}

// A move is one swap, and takes the blank one step. So the two parities change together.
bool is_solvable(const Instance& board) {
    int swaps = 0;
    for (auto tile = board.tiles.begin(); tile != board.tiles.end(); ++tile) {
        swaps += static_cast<int>(
            std::count_if(board.tiles.begin(), tile, [&](int other) { return other > *tile; }));
    }
    return swaps % 2 == distance(blank_of(board), 0, board.side) % 2;
}

}  // namespace coppice::tiles
