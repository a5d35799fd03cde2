// Two vertices on each line, as SNAP and the Network Repository give them. No header says what the
// file is, so this refuses the other formats of bare numbers that it could be taken for.
#include <coppice/kernels/clique/formats/formats.hpp>

#include <boost/sort/spreadsort/integer_sort.hpp>
#include <fmt/format.h>

#include <climits>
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

Edges read_lines(Reader& reader, int columns) {
    const auto vertex = [&] { return static_cast<int>(reader.integer("a vertex", 0, INT_MAX)); };
    Edges edges;
    while (!reader.at_end()) {
        edges.push_back({vertex(), vertex()});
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

Instance read_edge_list(Reader& reader) {
    if (is_matrix_market(reader)) return read_matrix_market(reader);
    Reader start = reader;
    const int columns = reader.words_on_line();
    if (!starts_with_digit(reader)) reader.skip_line();  // the names of the columns
    if (columns < 2 || columns > most_columns || !starts_with_digit(reader)) {
        start.expected("a line such as 'p edge 200 1500', Matrix Market, or an edge such as '1 2'");
    }
    start = reader;
    Edges edges = read_lines(reader, columns);
    refuse_other_readings(start, edges, columns);
    std::vector<int> numbers = renumber(edges);
    if (std::ssize(numbers) > max_vertices) {
        start.fail(start.place(), fmt::format("expected at most {} vertices, found {}",
                                              max_vertices, numbers.size()));
    }
    const int vertices = static_cast<int>(numbers.size());
    return {vertices, edges, std::move(numbers)};
}

}  // namespace coppice::clique
