#include <coppice/base/unicode.hpp>
#include <coppice/results/export/exporters.hpp>
#include <coppice/results/export/markdown.hpp>

#include <locale>

namespace coppice::results {
namespace {

std::string markdown_text(std::string_view text) {
    const std::string line = printable(text);
    const auto is_alphanumeric = [](char c) { return std::isalnum(c, std::locale::classic()); };
    std::string escaped;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        const bool is_in_word =
            i > 0 && is_alphanumeric(line[i - 1]) && is_alphanumeric(line[i + 1]);
        const bool starts_list = i == 0 && (c == '-' || c == '+') && line[1] == ' ';
        const bool is_markup = std::string_view("\\`*[]>|&~#$").find(c) != std::string_view::npos;
        if (is_markup || starts_list || (c == '_' && !is_in_word)) escaped += '\\';
        // Some viewers let a tag through even after a backslash; none does as an entity.
        escaped += c == '<' ? "&lt;" : std::string(1, c);
    }
    return escaped;
}

// The header has no number.
std::string markdown_row(const Table& table, const Row& row, std::optional<std::size_t> number) {
    std::string line = "|";
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        const std::string cell = i < row.size() ? markdown_text(row[i]) : "";
        const bool is_bold =
            (row.size() == 1 && i == 0) || (number && table.marked.contains({*number, i}));
        line += is_bold ? " **" + cell + "** |" : ' ' + cell + " |";
    }
    return line + '\n';
}

std::string markdown_list(const std::vector<std::string>& items) {
    std::string list;
    for (const std::string& item : items) list += "- " + markdown_text(item) + '\n';
    return list;
}

}  // namespace

std::string to_markdown(const Table& table) {
    Row header;
    std::string rule;
    for (const Column& one : table.columns) {
        header.push_back(one.header);
        rule += one.align == Align::right ? "|--:" : "|:--";
    }
    std::string text = table.caption.empty() ? "" : markdown_text(table.caption) + "\n\n";
    text += markdown_row(table, header, std::nullopt) + rule + "|\n";
    for (std::size_t i = 0; i < table.rows.size(); ++i)
        text += markdown_row(table, table.rows[i], i);
    return text;
}

std::string to_markdown(const Document& document) {
    std::string text;
    for (const Section& section : document.sections) {
        text += "## " + markdown_text(section.title) + "\n\n";
        text += markdown_text(section.subtitle) + "\n\n";
        for (const Table& table : section.tables) text += to_markdown(table) + '\n';
        if (!section.notes.empty()) text += markdown_list(section.notes) + '\n';
        if (!section.conclusion.empty())
            text += "**" + markdown_text(section.conclusion) + "**\n\n";
    }
    text += markdown_text(document.legend) + '\n';
    if (!document.warnings.empty()) text += "\n## Warnings\n\n" + markdown_list(document.warnings);
    return text;
}

}  // namespace coppice::results
