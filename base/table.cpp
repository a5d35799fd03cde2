#include <coppice/base/table.hpp>
#include <coppice/base/unicode.hpp>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

namespace coppice {
namespace {

constexpr std::size_t narrowest_prose = 30;

struct Layout {
    std::vector<std::size_t> widths;
    std::size_t indent = 0;
    std::size_t gap = 2;

    // Of all but the first column.
    std::size_t taken() const {
        return std::accumulate(widths.begin() + 1, widths.end(), indent) +
               gap * (widths.size() - 1);
    }
};

Layout fit(const std::vector<Column>& columns, const std::vector<Row>& rows, std::size_t indent) {
    Layout layout{std::vector<std::size_t>(columns.size()), indent};
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size() && row.size() > 1; ++i) {
            const std::size_t most = columns[i].align == Align::prose ? narrowest_prose : SIZE_MAX;
            const std::size_t width = std::min(display_width(printable(row[i])), most);
            layout.widths[i] = std::max(layout.widths[i], width);
        }
    }
    std::size_t& first = layout.widths.front();
    if (layout.taken() + first > page_width) layout.gap = 1;
    if (layout.taken() + first > page_width) layout.indent = std::min<std::size_t>(indent, 2);
    first = std::min(first, page_width - std::min(layout.taken(), page_width));
    return layout;
}

std::string lay_out(const Row& row, const std::vector<Column>& columns, const Layout& layout) {
    std::string above;
    std::string line(layout.indent, ' ');
    for (std::size_t i = 0; i < row.size(); ++i) {
        std::string cell = printable(row[i]);
        if (i > 0) line.append(layout.gap, ' ');
        if (columns[i].align == Align::prose && !cell.empty()) return above + paragraph(cell, line);
        // A name with no room gets a line of its own, and is never cut.
        if (display_width(cell) > layout.widths[i])
            above = paragraph(std::exchange(cell, ""), line);
        const std::string padding(layout.widths[i] - display_width(cell), ' ');
        line += columns[i].align == Align::right ? padding + cell : cell + padding;
    }
    return above + line.erase(line.find_last_not_of(' ') + 1) + '\n';
}

}  // namespace

std::string paragraph(std::string_view text, std::string prefix) {
    const std::size_t margin = display_width(prefix);
    std::string lines;
    for (const std::string& line : wrapped(text, page_width - std::min(margin, page_width - 1))) {
        lines.append(prefix).append(line) += '\n';
        prefix.assign(margin, ' ');
    }
    return lines;
}

std::string to_text(const Table& table, std::size_t indent) {
    std::vector<Row> rows = table.rows;
    for (const auto& [row, column] : table.marked) rows[row][column].insert(0, "*");
    Row header(table.columns.size());
    std::ranges::transform(table.columns, header.begin(), &Column::header);
    if (header != Row(header.size())) rows.insert(rows.begin(), header);

    const Layout layout = fit(table.columns, rows, indent);
    const std::string margin(std::max<std::size_t>(indent, 2) - 2, ' ');
    std::string text = paragraph(table.caption, margin);
    for (const Row& row : rows) {
        text +=
            row.size() == 1 ? paragraph(row[0] + ':', margin) : lay_out(row, table.columns, layout);
    }
    return text;
}

}  // namespace coppice
