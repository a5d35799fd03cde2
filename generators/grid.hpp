// What the families of the two grid puzzles share.
#pragma once

#include <coppice/generators/parameters.hpp>

#include <vector>

namespace coppice::detail {

// Rows times columns. Throws std::invalid_argument above the limit.
int grid_cells(const Settings& settings, int max_cells);

// In ascending order. A cell is row * columns + column.
std::vector<int> neighbours_of(int cell, int rows, int columns);

}  // namespace coppice::detail
