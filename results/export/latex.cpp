// Tables to \input into a paper. They need only the package booktabs.
#include <coppice/base/unicode.hpp>
#include <coppice/results/export/exporters.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace coppice::results {
namespace {

// A float cannot break across pages, and LaTeX holds back only so many.
constexpr std::size_t rows_per_float = 45;
constexpr int floats_between_page_breaks = 12;

std::string latex_character(char32_t code, std::string_view bytes) {
    // Braces keep a bracket or a star from becoming the argument of a line break before it.
    static const std::map<char32_t, std::string_view> special{{'\\', R"(\textbackslash{})"},
                                                              {'~', R"(\textasciitilde{})"},
                                                              {'^', R"(\textasciicircum{})"},
                                                              {'<', R"(\textless{})"},
                                                              {'>', R"(\textgreater{})"},
                                                              {'|', R"(\textbar{})"},
                                                              {'"', R"(\texttt{\char34})"},
                                                              {'`', R"(\texttt{\char96})"},
                                                              {'\'', "{'}"},
                                                              {'-', "{-}"},
                                                              {'[', "{[}"},
                                                              {']', "{]}"},
                                                              {'*', "{*}"},
                                                              {U'×', R"($\times$)"},
                                                              {U'≥', R"($\geq$)"},
                                                              {U'≤', R"($\leq$)"},
                                                              {U'µ', R"($\mu$)"},
                                                              {U'→', R"($\rightarrow$)"},
                                                              {U'–', "--"},
                                                              {U'…', R"(\dots{})"}};
    if (const auto found = special.find(code); found != special.end())
        return std::string(found->second);
    if (code < 0x80) {
        const bool is_markup = std::string_view("{}$&#_%").find(bytes) != std::string_view::npos;
        return (is_markup ? "\\" : "") + std::string(bytes);
    }
    // The default encoding of fonts lacks these.
    if (std::u32string_view(U"ÐÞðþ«»").find(code) != std::u32string_view::npos) {
        return fmt::format(R"({{\ifdefined\Umathchar\else\fontencoding{{T1}}\selectfont\fi {}}})",
                           bytes);
    }
    if (code <= 0xff) return std::string(bytes);
    // Only XeTeX and LuaTeX take any character.
    return fmt::format(R"(\ifdefined\Umathchar {}\else{{[U+{:04X}]}}\fi{{}})", bytes,
                       static_cast<std::uint32_t>(code));
}

std::string latex_text(std::string_view text) {
    const std::string line = printable(text);
    std::string escaped;
    for (std::string_view rest = line; !rest.empty();) {
        const Character next = first_character(rest);
        const bool is_lone_hyphen = next.code == '-' && !rest.substr(1).starts_with('-');
        escaped += is_lone_hyphen ? "-" : latex_character(next.code, rest.substr(0, next.bytes));
        rest.remove_prefix(next.bytes);
    }
    return escaped;
}

std::string latex_row(const Table& table, std::size_t number) {
    const Row& row = table.rows[number];
    if (row.size() == 1) {
        return fmt::format("\\multicolumn{{{}}}{{l}}{{\\emph{{{}}}}} \\\\\n", table.columns.size(),
                           latex_text(row[0]));
    }
    std::vector<std::string> cells;
    for (const std::string& cell : row) {
        const bool is_marked = table.marked.contains({number, cells.size()});
        cells.push_back(is_marked ? "\\textbf{" + latex_text(cell) + "}" : latex_text(cell));
    }
    return fmt::format("{} \\\\\n", fmt::join(cells, " & "));
}

std::string latex_float(const Table& table, const std::string& caption, std::size_t first) {
    std::string alignment;
    std::vector<std::string> headers;
    for (const Column& column : table.columns) {
        alignment += column.align == Align::right ? 'r' : 'l';
        headers.push_back(latex_text(column.header));
    }
    std::string rows;
    for (std::size_t row = first; row < std::min(table.rows.size(), first + rows_per_float);
         ++row) {
        rows += latex_row(table, row);
    }
    // In a box, a table that is wider than the text stays centred.
    return fmt::format(
        "\\begin{{table}}[htbp]\n\\caption{{{}{}}}\n\\smallskip\\footnotesize\\setlength{{"
        "\\tabcolsep}}{{4pt}}\n"
        "\\makebox[\\linewidth]{{\\begin{{tabular}}{{{}}}\n\\toprule\n{} "
        "\\\\\n\\midrule\n{}\\bottomrule\n"
        "\\end{{tabular}}}}\n\\end{{table}}\n\n",
        latex_text(caption), first > 0 ? ", continued" : "", alignment, fmt::join(headers, " & "),
        rows);
}

std::string latex_comment(const std::string& text) {
    return text.empty() ? "" : "% " + printable(text) + '\n';
}

}  // namespace

// The notes and conclusions are for the paper's author, so they become LaTeX comments.
std::string to_latex(const Document& document) {
    std::string text = "% Needs \\usepackage{booktabs}.\n" + latex_comment(document.legend);
    for (const std::string& warning : document.warnings)
        text += latex_comment("Warning: " + warning);
    int floats = 0;
    for (const Section& section : document.sections) {
        text += '\n' + latex_comment(section.title + " (" + section.subtitle + ')');
        for (const std::string& note : section.notes) text += latex_comment(note);
        text += latex_comment(section.conclusion);
        for (const Table& table : section.tables) {
            for (std::size_t first = 0; first < table.rows.size(); first += rows_per_float) {
                text += latex_float(table, section.title + ": " + table.caption, first);
                if (++floats % floats_between_page_breaks == 0) text += "\\clearpage\n";
            }
        }
    }
    return text;
}

}  // namespace coppice::results
