#include <coppice/generators/grid.hpp>

#include <fmt/format.h>

namespace coppice::detail {

int grid_cells(const Settings& settings, int max_cells) {
    const Parameters parameters(settings);
    const int rows = parameters.integer("rows");
    require_at_most(settings, "columns", max_cells / rows,
                    fmt::format("{} rows, and {} cells in all", rows, max_cells));
    return rows * parameters.integer("columns");
}

std::vector<int> neighbours_of(int cell, int rows, int columns) {
    std::vector<int> cells;
    if (cell / columns > 0) cells.push_back(cell - columns);
    if (cell % columns > 0) cells.push_back(cell - 1);
    if (cell % columns < columns - 1) cells.push_back(cell + 1);
    if (cell / columns < rows - 1) cells.push_back(cell + columns);
    return cells;
}

}  // namespace coppice::detail
