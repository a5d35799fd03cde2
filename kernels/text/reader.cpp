#include <coppice/kernels/text/names.hpp>
#include <coppice/kernels/text/numbers.hpp>
#include <coppice/kernels/text/reader.hpp>
#include <coppice/kernels/text/utf8.hpp>

#include <fmt/format.h>

#include <limits>
#include <utility>

namespace coppice::detail {
namespace {

bool is_space(char32_t code) {
    return code == ' ' || code == '\t' || code == '\f' || code == 0xa0 ||
           (code >= 0x2000 && code <= 0x200b) || code == 0x202f || code == 0x3000 || code == 0xfeff;
}

bool is_dash(char32_t code) {
    return (code >= 0x2010 && code <= 0x2015) || code == 0x2212 || code == 0xfe63 || code == 0xff0d;
}

// The ASCII character that this one stands for, or 0.
char fold(const Character& character) {
    if (!character.is_valid) return 0;
    if (is_space(character.code)) return ' ';
    if (is_dash(character.code)) return '-';
    return character.code < 0x80 ? static_cast<char>(character.code) : '\0';
}

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

}  // namespace

Reader::Reader(std::string_view text, std::string source)
    : text_(text), source_(std::move(source)) {
    skip_spaces();
    if (peek() == '#') at_ = std::min(text_.find('\n', at_), text_.size());
    wrap();
}

void Reader::read_settings(const std::vector<std::string>& names) {
    while (is_capital(peek())) {
        const Place start = at_;
        const Place end = std::min(end_of_word(start), text_.find('=', start));
        at_ = end;
        skip_spaces();
        if (peek() != '=') {
            at_ = start;
            return;
        }
        const std::string name = lower_case(folded(start, end));
        try {
            find_name("setting", name, names);
        } catch (const std::invalid_argument& error) {
            fail(start, error.what());
        }
        if (has(name)) fail(start, fmt::format("expected '{}' once, found it again", name));
        ++at_;
        skip_spaces();
        settings_[name].place = at_;
        settings_[name].value = word();
        end_line("the value of " + name);
    }
}

void Reader::require(const std::string& name, std::string_view example) const {
    if (!has(name)) expected(fmt::format("a line such as '{} = {}'", name, example));
}

int Reader::setting(const std::string& name, int least, int most, int otherwise) const {
    if (!has(name)) return otherwise;
    return setting(name, [&](std::string_view value) { return parse_integer(value, least, most); });
}

void Reader::fail_setting(const std::string& name, std::string_view cause) const {
    fail(settings_.at(name).place, fmt::format("{}: {}", name, cause));
}

std::int64_t Reader::integer(std::string_view what, std::int64_t least, std::int64_t most) {
    if (peek() == '\n') expected(what);
    const Place start = at_;
    try {
        return parse_integer(word(), least, most);
    } catch (const std::invalid_argument& error) {
        fail(start, fmt::format("{}: {}", what, error.what()));
    }
}

std::string Reader::word() {
    const Place start = std::exchange(at_, end_of_word(at_));
    std::string taken = folded(start, at_);
    skip_spaces();
    return taken;
}

char Reader::symbol(std::string_view what, std::string_view allowed) {
    const char next = peek();
    const Place end = at_end() ? at_ : at_ + first_character(text_.substr(at_)).bytes;
    if (allowed.find(next) == std::string_view::npos) {
        fail(at_, fmt::format("expected {}, found {}", what, found(at_, end)));
    }
    at_ = end;
    skip_spaces();
    return next;
}

bool Reader::accept(std::string_view wanted) {
    const Place start = at_;
    if (lower_case(word()) == wanted) return true;
    at_ = start;
    return false;
}

char Reader::peek() const {
    if (at_end()) return '\n';
    const char next = fold(first_character(text_.substr(at_)));
    return next >= 'a' && next <= 'z' ? static_cast<char>(next - 'a' + 'A') : next;
}

void Reader::end_line(std::string_view after) {
    if (peek() != '\n') expected(fmt::format("the end of the line after {}", after));
    wrap();
}

void Reader::wrap() {
    while (!at_end() && peek() == '\n') {
        ++at_;
        skip_spaces();
        if (peek() == '#') at_ = std::min(text_.find('\n', at_), text_.size());
    }
}

void Reader::finish(std::string_view after) {
    wrap();
    if (!at_end()) expected(fmt::format("nothing after {}", after));
}

void Reader::fail(Place place, std::string_view cause) const {
    throw std::invalid_argument(fmt::format("{}: {}", place_in(text_, place, source_), cause));
}

void Reader::expected(std::string_view what) const {
    fail(at_, fmt::format("expected {}, found {}", what, found(at_, end_of_word(at_))));
}

void Reader::skip_spaces() {
    while (peek() == ' ') at_ += first_character(text_.substr(at_)).bytes;
}

Reader::Place Reader::end_of_word(Place from) const {
    while (from < text_.size()) {
        const Character next = first_character(text_.substr(from));
        if (next.code == '\n' || fold(next) == ' ') break;
        from += next.bytes;
    }
    return from;
}

std::string Reader::folded(Place from, Place to) const {
    std::string plain;
    while (from < to) {
        const Character next = first_character(text_.substr(from));
        plain += fold(next) == '-' ? "-" : text_.substr(from, next.bytes);
        from += next.bytes;
    }
    return plain;
}

std::string Reader::found(Place from, Place to) const {
    if (text_.empty()) return "an empty text";
    if (from == text_.size()) return "the end of the text";
    if (text_[from] == '\n') return "the end of the line";
    return quote(text_.substr(from, to - from));
}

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

std::optional<std::vector<int>> read_integers(std::string_view answer, std::size_t count) {
    Reader reader(answer, "answer");
    if (says_no_solution(reader)) return std::nullopt;
    std::vector<int> integers;
    while (integers.size() < count) {
        reader.wrap();
        integers.push_back(
            reader.integer(fmt::format("number {} of {}", integers.size() + 1, count),
                           std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
    }
    reader.finish(fmt::format("{} numbers", count));
    return integers;
}

std::string write_integers(const std::vector<int>& integers) {
    return fmt::format("{}", fmt::join(integers, " "));
}

bool says_no_solution(Reader& reader) {
    if (!reader.accept("no")) return false;
    if (!reader.accept("solution")) reader.expected("'solution' after 'no'");
    reader.finish("'no solution'");
    return true;
}

}  // namespace coppice::detail
