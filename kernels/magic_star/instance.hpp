#pragma once

#include <array>
#include <vector>

namespace coppice::magic_star {

inline constexpr int min_points = 5;
inline constexpr int max_points = 16;

// Put 1..2n on the cells of an n-pointed star so that each line of four sums to 4n + 2.
//
// Cells are numbered in written order: reading order for the judge's picture, and otherwise
// clockwise round the outline from a tip. A Solution is the value of each cell, in that order.
struct Instance {
    std::vector<int> clues;   // one per cell; 0 is a blank
    bool is_picture = false;  // six points only

    bool operator==(const Instance&) const = default;
};

using Line = std::array<int, 4>;

// The cells of each of the n lines.
std::vector<Line> lines_of(const Instance& star);

// The cells in clockwise order, from a tip.
std::vector<int> outline_of(const Instance& star);

}  // namespace coppice::magic_star
