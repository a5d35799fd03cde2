#include <coppice/kernels/text/grid.hpp>

#include <fmt/format.h>

namespace coppice::detail {

GridSize grid_size(const Reader& reader, GridSize otherwise, int max_cells) {
    if (reader.has("rows")) reader.require("columns", std::to_string(otherwise.columns));
    if (reader.has("columns")) reader.require("rows", std::to_string(otherwise.rows));
    const int rows = reader.setting("rows", 1, max_cells, otherwise.rows);
    const int columns = reader.setting("columns", 1, max_cells, otherwise.columns);
    if (rows * columns > max_cells) {
        reader.fail_setting("columns", fmt::format("expected at most {} cells, found {} x {}",
                                                   max_cells, rows, columns));
    }
    return {rows, columns};
}

std::string write_size(GridSize size, GridSize otherwise) {
    if (size.rows == otherwise.rows && size.columns == otherwise.columns) return "";
    return fmt::format("rows = {}\ncolumns = {}\n", size.rows, size.columns);
}

std::string read_grid(Reader& reader, GridSize size,
                      const std::function<char(int row, int column)>& read_cell) {
    std::string cells;
    for (int row = 0; row < size.rows; ++row) {
        if (reader.at_end()) reader.expected(fmt::format("row {} of {}", row + 1, size.rows));
        for (int column = 0; column < size.columns; ++column) {
            if (reader.peek() == '\n') {
                reader.expected(fmt::format("cell {} of {} in the row", column + 1, size.columns));
            }
            cells += read_cell(row, column);
        }
        reader.end_line(fmt::format("the row's {} cells", size.columns));
    }
    reader.finish(fmt::format("the grid's {} rows", size.rows));
    return cells;
}

std::string write_grid(std::string_view cells, int columns) {
    std::string text;
    for (std::size_t start = 0; start < cells.size(); start += columns) {
        if (start > 0) text += '\n';
        text += cells.substr(start, columns);
    }
    return text;
}

}  // namespace coppice::detail
