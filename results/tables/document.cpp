#include <coppice/results/tables/document.hpp>
#include <coppice/results/tables/text.hpp>
#include <coppice/results/units.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace coppice::results {
namespace {

constexpr std::size_t page_width = 100;

bool holds_words(const Table& table, std::size_t column) {
    return column == 0 || table.header[column] == "verdict";
}

// Lines after the first hang under the end of the prefix.
std::string paragraph(std::string_view text, std::string prefix = "") {
    std::string result;
    for (const std::string& line : wrapped(text, page_width - prefix.size())) {
        result += prefix + line + '\n';
        prefix.assign(prefix.size(), ' ');
    }
    return result;
}

class TextTable {
public:
    explicit TextTable(const Table& table) : table_(table), widths_(table.header.size()) {
        measure(table.header);
        for (const Row& row : table.rows) measure(row);
        const std::size_t rest =
            std::accumulate(widths_.begin() + 1, widths_.end(), std::size_t{0});
        const auto taken = [&] { return indent_ + rest + gap_ * (widths_.size() - 1); };
        if (taken() + widths_[0] > page_width) gap_ = 1;
        if (taken() + widths_[0] > page_width) indent_ = 2;
        widths_[0] = std::min(widths_[0], page_width - std::min(taken(), page_width));
    }

    std::string text() const {
        std::string result = paragraph(table_.caption, "  ") + line(table_.header);
        for (const Row& row : table_.rows) {
            result += row.size() == 1 ? paragraph(row[0] + ':', "  ") : line(row);
        }
        return result;
    }

private:
    void measure(const Row& row) {
        if (row.size() == 1) return;
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths_[i] = std::max(widths_[i], display_width(printable(row[i])));
        }
    }

    std::string line(const Row& row) const {
        const std::string margin(indent_, ' ');
        const std::string name = printable(row[0]);
        // A name with no room gets a line of its own, and is never cut.
        const bool fits = display_width(name) <= widths_[0];
        std::string result = fits ? "" : paragraph(name, margin);
        result += fmt::format("{}{:<{}}", margin, fits ? name : "", widths_[0]);
        for (std::size_t i = 1; i < row.size(); ++i) {
            result.append(gap_, ' ');
            result += holds_words(table_, i) ? row[i] : fmt::format("{:>{}}", row[i], widths_[i]);
        }
        return result.erase(result.find_last_not_of(' ') + 1) + '\n';
    }

    const Table& table_;
    std::vector<std::size_t> widths_;
    std::size_t gap_ = 2;
    std::size_t indent_ = 4;
};

std::string markdown_row(const Row& row, std::size_t columns) {
    std::string result = "|";
    for (std::size_t i = 0; i < columns; ++i) {
        const std::string cell = i < row.size() ? markdown_text(row[i]) : "";
        result += row.size() == 1 && i == 0 ? " **" + cell + "** |" : ' ' + cell + " |";
    }
    return result + '\n';
}

std::string markdown_table(const Table& table) {
    const std::size_t columns = table.header.size();
    std::string result =
        markdown_text(table.caption) + "\n\n" + markdown_row(table.header, columns);
    for (std::size_t i = 0; i < columns; ++i) result += holds_words(table, i) ? "|:--" : "|--:";
    result += "|\n";
    for (const Row& row : table.rows) result += markdown_row(row, columns);
    return result + '\n';
}

std::string markdown_list(const std::vector<std::string>& items) {
    std::string result;
    for (const std::string& item : items) result += "- " + markdown_text(item) + '\n';
    return items.empty() ? result : result + '\n';
}

std::string html_row(const Table& table, const Row& row, std::string_view tag) {
    if (row.size() == 1) {
        return fmt::format("<tr><th class=\"group\" colspan=\"{}\">{}</th></tr>\n",
                           table.header.size(), html_text(row[0]));
    }
    std::string result = "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
        const std::string cell = html_text(row[i]);
        const std::string style = i == 0                  ? "name"
                                  : holds_words(table, i) ? "word " + cell
                                                          : "number";
        result += fmt::format("<{0} class=\"{1}\">{2}</{0}>", tag, style, cell);
    }
    return result + "</tr>\n";
}

}  // namespace

std::string to_text(const Document& document) {
    std::string result;
    for (const Section& section : document.sections) {
        result +=
            paragraph(section.subtitle.empty() ? section.title
                                               : section.title + " (" + section.subtitle + ')');
        for (const Table& table : section.tables) result += TextTable(table).text();
        for (const std::string& note : section.notes) result += paragraph(note, "  - ");
        result += paragraph(section.conclusion, "  ") + '\n';
    }
    result += paragraph(document.legend);
    if (!document.warnings.empty()) result += '\n';
    for (const std::string& warning : document.warnings) result += paragraph(warning, "warning: ");
    return result;
}

std::string to_markdown(const Document& document) {
    std::string result;
    for (const Section& section : document.sections) {
        result += "## " + markdown_text(section.title) + "\n\n";
        if (!section.subtitle.empty()) result += markdown_text(section.subtitle) + "\n\n";
        for (const Table& table : section.tables) result += markdown_table(table);
        result +=
            markdown_list(section.notes) + "**" + markdown_text(section.conclusion) + "**\n\n";
    }
    result += markdown_text(document.legend) + "\n\n";
    if (!document.warnings.empty()) result += "## Warnings\n\n" + markdown_list(document.warnings);
    return result.erase(result.find_last_not_of('\n') + 1) + '\n';
}

std::string to_html(const Table& table) {
    std::string result = fmt::format(
        "<p class=\"caption\">{}</p>\n<div class=\"scrolls\"><table>\n<thead>{}</thead>\n<tbody>\n",
        html_text(table.caption), html_row(table, table.header, "th"));
    for (const Row& row : table.rows) result += html_row(table, row, "td");
    return result + "</tbody></table></div>\n";
}

}  // namespace coppice::results
