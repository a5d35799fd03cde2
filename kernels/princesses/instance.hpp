#pragma once

#include <string>

namespace coppice::princesses {

inline constexpr int max_cells = 128;

// Find the edge-connected sets of `size` cells that hold at least `quota` of the letter S.
//
// A Solution is the set's cells in ascending order, each as row * columns + column.
struct Instance {
    int rows = 5;
    int columns = 5;
    int size = 7;
    int quota = 4;
    std::string cells;  // row by row: 'S' or 'Y'

    bool operator==(const Instance&) const = default;
};

// The quota where none is stated.
constexpr int majority_of(int size) { return size / 2 + 1; }

}  // namespace coppice::princesses
