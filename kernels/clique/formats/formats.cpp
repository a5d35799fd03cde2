#include <coppice/base/text.hpp>
#include <coppice/kernels/clique/formats/formats.hpp>

#include <fmt/compile.h>

#include <array>

namespace coppice::clique {
namespace {

using detail::Reader;

// A spreadsheet writes its errors in place of a number.
bool is_comment_in_list(std::string_view first_word) {
    constexpr auto errors = std::to_array<std::string_view>(
        {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!"});
    return first_word.find_first_of("#%") == 0 && std::ranges::count(errors, first_word) == 0;
}

// Matrix Market's banner, and KONECT's, are comments to the reader.
Instance read_by_banner(std::string_view text, const std::string& source) {
    Reader banner(text, source, Reader::starts_with_hash, Reader::Commas::separate);
    Reader reader(text, source, is_comment, Reader::Commas::separate);
    if (reader.accept("p")) return read_dimacs(reader);
    if (banner.accept("%%matrixmarket") || banner.accept("%matrixmarket")) {
        if (!banner.accept("matrix") || !banner.accept("coordinate")) {
            banner.expected("'matrix coordinate', the Matrix Market format that lists entries");
        }
        return read_matrix_market(reader);
    }
    if (const Reader::Place place = banner.place(); banner.accept("%") && banner.accept("bip")) {
        banner.fail(place,
                    "this graph is bipartite, and its two sides may use the same numbers; give "
                    "each side its own, and remove this line");
    }
    // The name of a column may start with a c.
    const auto is_no_header = [](std::string_view word) {
        return word == "c" || is_comment_in_list(word);
    };
    Reader list(text, source, is_no_header, Reader::Commas::separate);
    return read_edge_list(list, text);
}

}  // namespace

bool is_comment(std::string_view first_word) {
    return first_word.find_first_of("cC") == 0 || is_comment_in_list(first_word);
}

std::vector<Instance> read(std::string_view text, const std::string& source) {
    std::vector<Instance> one;
    one.push_back(read_by_banner(text, source));
    return one;
}

// A list of edges names a lone vertex by a loop.
std::string write(const Instance& graph) {
    const bool is_dimacs = graph.is_numbered_from_one();
    std::size_t ends = 0;
    for (int vertex = 0; vertex < graph.vertices(); ++vertex)
        ends += graph.neighbours(vertex).size();
    fmt::memory_buffer text;
    if (is_dimacs)
        fmt::format_to(fmt::appender(text), "p edge {} {}\n", graph.vertices(), ends / 2);
    const auto add = [&](int a, int b) {
        fmt::format_to(fmt::appender(text), FMT_COMPILE("{}{} {}\n"), is_dimacs ? "e " : "",
                       graph.number_of(a), graph.number_of(b));
    };
    for (int a = 0; a < graph.vertices(); ++a) {
        if (!is_dimacs && graph.neighbours(a).empty()) add(a, a);
        for (const int b : graph.neighbours(a)) {
            if (a < b) add(a, b);
        }
    }
    return fmt::to_string(text);
}

void fail_as_cut_off(const Reader& reader, Reader::Place place, std::int64_t promised,
                     std::int64_t found) {
    reader.fail(place,
                fmt::format("expected {} edges, found only {}; is the file cut off? If it is "
                            "whole, change this number to {}",
                            promised, found, found));
}

}  // namespace coppice::clique
