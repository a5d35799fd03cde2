// What the built-in families share.
#pragma once

#include <coppice/kernels/parameters.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace coppice::detail {

// Throws UserError for an integer above a limit that other parameters set.
void require_at_most(const Parameters& parameters, const std::string& name, int most,
                     std::string_view reason);

// Rows times columns. Throws UserError above the limit.
int grid_cells(const Parameters& parameters, int max_cells);

// In ascending order. A cell is row * columns + column.
std::vector<int> neighbours_of(int cell, int rows, int columns);

}  // namespace coppice::detail
