// Two vertices on each line, as SNAP and the Network Repository give them. No header says what the
// file is, so this refuses the other formats of bare numbers that it could be taken for.
#include <coppice/base/numbers.hpp>
#include <coppice/base/pattern.hpp>
#include <coppice/base/text.hpp>
#include <coppice/kernels/clique/formats/formats.hpp>

#include <boost/sort/spreadsort/integer_sort.hpp>
#include <fmt/format.h>

#include <climits>
#include <cmath>
#include <span>

namespace coppice::clique {
namespace {

using detail::Reader;
using Edges = std::vector<Instance::Edge>;

constexpr int most_columns = 4;  // with a weight and a time

bool starts_with_digit(const Reader& reader) {
    return reader.peek() >= '0' && reader.peek() <= '9';
}

// Rows, as many columns, and entries; and then only pairs.
bool is_matrix_market(Reader reader) {
    if (reader.words_on_line() != 3 || reader.word() != reader.word()) return false;
    reader.skip_line();
    return reader.words_on_line() == 2;
}

// NumPy and spreadsheets write 10 as 1.0e+01 or 10.0.
int read_vertex(Reader& reader) {
    if (reader.peek() == '\n') reader.expected("a vertex");
    const Reader::Place place = reader.place();
    const std::string word = reader.word();
    const std::optional<double> number = number_in(word);
    if (number && *number >= 0 && *number <= INT_MAX && *number == std::floor(*number))
        return static_cast<int>(*number);
    reader.fail(place, fmt::format("a vertex: expected a whole number from 0 to {}, found {}",
                                   INT_MAX, quote(word)));
}

bool is_header(Reader line) {
    while (line.peek() != '\n') {
        if (number_in(line.word())) return false;
    }
    return true;
}

// With an index or a weight in front, the first two columns would be taken for an edge.
void check_header(Reader header, int columns) {
    constexpr auto vertex =
        "(?:source|target|src|dst|from|node|vertex|head|tail)\\S*|to(?:_\\S*|node\\S*)?|\\S*[12]|["
        "abijstuvxy]";
    const Reader::Place place = header.place();
    const bool names_all = header.words_on_line() >= columns;
    std::string names = header.word();
    names += ' ' + header.word();
    if (columns == 2 ||
        (names_all && !matches_of(fmt::format("(?i)^(?:{0}) (?:{0})$", vertex), names).empty()))
        return;
    header.fail(place,
                "by these names, the first two columns may not be the vertices; put those first, "
                "named source and target");
}

Edges read_lines(Reader& reader, int columns) {
    Edges edges;
    while (!reader.at_end()) {
        edges.push_back({read_vertex(reader), read_vertex(reader)});
        for (int column = 2; column < columns; ++column) {
            if (reader.peek() == '\n')
                reader.expected(fmt::format("{} columns, as on the first line", columns));
            reader.word();
        }
        reader.end_line("as many columns as the first line has");
    }
    return edges;
}

void refuse_other_readings(const Reader& start, const Edges& edges, int columns) {
    int largest = 0;
    for (const auto& [a, b] : std::span(edges).subspan(1)) largest = std::max({largest, a, b});
    const auto [vertices, count] = edges.front();
    if (columns == 2 && count > 0 && count == std::ssize(edges) - 1 && largest <= vertices) {
        start.fail(start.place(),
                   "this line could be an edge, or the numbers of vertices and edges; if it is an "
                   "edge, write it twice, and if not, remove it");
    }
    if (columns > 2 && columns == std::ssize(edges) && std::max({largest, vertices, count}) < 2) {
        start.fail(start.place(),
                   "this could be a matrix of 0 and 1; list the graph's edges instead");
    }
}

// SNAP's files start with a comment such as "# Nodes: 14 Edges: 52".
void check_snap_count(const Reader& start, std::string_view text, std::int64_t edges) {
    constexpr std::string_view label = " Edges: ";
    const std::string_view comments = text.substr(0, start.place());
    const std::size_t found = comments.find(label, comments.find("# Nodes: "));
    if (found == std::string_view::npos) return;
    const Reader::Place place = found + label.size();
    const std::optional<double> promised =
        number_in(comments.substr(place, comments.find_first_of(" \t\n", place) - place));
    if (promised > static_cast<double>(edges) && promised < INT_MAX)
        fail_as_cut_off(start, place, static_cast<std::int64_t>(*promised), edges);
}

// Counts the vertices from 0, and gives their numbers.
std::vector<int> renumber(Edges& edges) {
    std::vector<int> numbers;
    numbers.reserve(2 * edges.size());
    for (const auto& [a, b] : edges) numbers.insert(numbers.end(), {a, b});
    boost::sort::spreadsort::integer_sort(numbers.begin(), numbers.end());
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    numbers.shrink_to_fit();
    const bool has_gaps = numbers.back() - numbers.front() >= std::ssize(numbers);
    const auto place_of = [&](int number) {
        return has_gaps
                   ? static_cast<int>(std::ranges::lower_bound(numbers, number) - numbers.begin())
                   : number - numbers.front();
    };
    for (auto& edge : edges) edge = {place_of(edge.first), place_of(edge.second)};
    return numbers;
}

}  // namespace

Instance read_edge_list(Reader& reader, std::string_view text) {
    if (is_matrix_market(reader)) return read_matrix_market(reader);
    Reader start = reader;
    const bool has_header = is_header(reader);
    if (has_header) reader.skip_line();
    const int columns = reader.words_on_line();
    if (columns < 2 || (columns > most_columns && !has_header) || !starts_with_digit(reader)) {
        (start.words_on_line() > 1 && !reader.at_end() ? reader : start)
            .expected(
                "a line such as 'p edge 200 1500', Matrix Market, or an edge between numbers, such "
                "as '1 2'");
    }
    if (has_header) check_header(start, columns);
    start = reader;
    Edges edges = read_lines(reader, columns);
    refuse_other_readings(start, edges, columns);
    check_snap_count(start, text, std::ssize(edges));
    std::vector<int> numbers = renumber(edges);
    if (std::ssize(numbers) > max_vertices) {
        start.fail(start.place(), fmt::format("expected at most {} vertices, found {}",
                                              max_vertices, numbers.size()));
    }
    const int vertices = static_cast<int>(numbers.size());
    return {vertices, edges, std::move(numbers)};
}

}  // namespace coppice::clique
