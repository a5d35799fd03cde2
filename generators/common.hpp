// What the built-in families share.
#pragma once

#include <coppice/kernels/parameters.hpp>
#include <coppice/kernels/random.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace coppice::detail {

// Throws UserError for an integer above a limit that other parameters set.
void require_at_most(const Parameters& parameters, const std::string& name, int most,
                     std::string_view reason);

// `count` consecutive integers from `first` on, in random order.
std::vector<int> shuffled(int first, int count, Random& random);

// Rows times columns. Throws UserError above the limit.
int grid_cells(const Parameters& parameters, int max_cells);

// In ascending order. A cell is row * columns + column.
std::vector<int> neighbours_of(int cell, int rows, int columns);

// The grid without its last row, and without its last column, where that leaves a cell.
template <class Grid>
std::vector<Grid> cropped(const Grid& grid) {
    std::vector<Grid> grids;
    if (grid.rows > 1) {
        Grid& lower = grids.emplace_back(grid);
        lower.cells.resize(--lower.rows * grid.columns);
    }
    if (grid.columns > 1) {
        Grid& narrower = grids.emplace_back(grid);
        --narrower.columns;
        for (int row = grid.rows; row > 0; --row) narrower.cells.erase(row * grid.columns - 1, 1);
    }
    return grids;
}

}  // namespace coppice::detail
