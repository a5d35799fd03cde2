// A table of text, and its layout on a terminal.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace coppice {

inline constexpr std::size_t page_width = 100;

// `prose` is for a last column, whose cells are wrapped to fit.
enum class Align { left, right, prose };

struct Column {
    std::string header;
    Align align = Align::left;
};

// A row of one cell is a heading for the rows below it.
using Row = std::vector<std::string>;

struct Table {
    std::string caption;
    std::vector<Column> columns;  // with no header at all, there is no line of headers
    std::vector<Row> rows;
    std::set<std::pair<std::size_t, std::size_t>> marked = {};  // cells, by row and column
};

// Wrapped to the page. Lines after the first hang under the end of the prefix.
std::string paragraph(std::string_view text, std::string prefix = "");

// Squeezed to the page if need be. The caption and headings stand two columns left of the cells.
// A marked cell has a star.
std::string to_text(const Table& table, std::size_t indent);

}  // namespace coppice
