#pragma once

#include <vector>

namespace coppice::tiles {

inline constexpr int max_side = 4;

// Slide tiles into the blank until the board reads 0, 1, 2 and so on, in the fewest moves.
//
// A Solution is the tiles that are moved, in order.
struct Instance {
    int side = max_side;
    std::vector<int> tiles;  // row by row, with 0 for the blank

    bool operator==(const Instance&) const = default;
};

}  // namespace coppice::tiles
