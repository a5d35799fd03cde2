// Grids of characters, as text.
#pragma once

#include <coppice/kernels/text/reader.hpp>

#include <functional>
#include <string>
#include <string_view>

namespace coppice::detail {

struct GridSize {
    int rows;
    int columns;
};

// From the settings `rows` and `columns`, which come together or not at all.
GridSize grid_size(const Reader& reader, GridSize otherwise, int max_cells);

// Those two settings, or nothing for the size that needs none.
std::string write_size(GridSize size, GridSize otherwise);

// Reads a grid to the end of the text, one row per line, and gives its cells row by row.
std::string read_grid(Reader& reader, GridSize size,
                      const std::function<char(int row, int column)>& read_cell);

// One row per line, with no final line end.
std::string write_grid(std::string_view cells, int columns);

}  // namespace coppice::detail
