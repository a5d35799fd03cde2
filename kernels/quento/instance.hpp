#pragma once

#include <cstdint>
#include <string>

namespace coppice::quento {

inline constexpr int max_cells = 128;
inline constexpr int max_numbers = 1000;

// Find a path of edge-adjacent cells, none used twice, that holds `numbers` digits and evaluates
// from left to right to `target`.
//
// A Solution is the path's 2 * numbers - 1 cells, each as row * columns + column.
struct Instance {
    int rows = 3;
    int columns = 3;
    std::int64_t target = 0;
    int numbers = 1;
    std::string cells;  // row by row: '0'..'9' where row + column is even, '+' or '-' elsewhere

    bool operator==(const Instance&) const = default;
};

}  // namespace coppice::quento
