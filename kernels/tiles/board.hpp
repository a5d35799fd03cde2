// What is true of any board. A cell is row * side + column, so a tile's home is its own number.
#pragma once

#include <coppice/kernels/tiles/instance.hpp>

#include <cstdlib>

namespace coppice::tiles {

inline int distance(int cell, int other, int side) {
    return std::abs(cell / side - other / side) + std::abs(cell % side - other % side);
}

int blank_of(const Instance& board);

// Up, left, right and down, which is Korf's order.
std::vector<int> neighbours_of(int cell, int side);

int manhattan_distance(const Instance& board);

bool is_solvable(const Instance& board);

}  // namespace coppice::tiles
