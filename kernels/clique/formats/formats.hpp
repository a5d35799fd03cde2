// Graphs as files. docs/kernels/clique.md describes each format.
#pragma once

#include <coppice/kernels/clique/instance.hpp>
#include <coppice/kernels/text/reader.hpp>

namespace coppice::clique {

bool is_comment(std::string_view first_word);

// Of any of the three formats of text.
std::vector<Instance> read(std::string_view text, const std::string& source);

// As DIMACS; or as a list of edges, if its vertices have other numbers than 1, 2 and so on.
std::string write(const Instance& graph);

// Binary DIMACS as text. Any other bytes are given back as they are.
std::string binary_as_text(std::string bytes, const std::string& source);

// Each starts at the first line that is no comment.
Instance read_dimacs(detail::Reader& reader);
Instance read_matrix_market(detail::Reader& reader);
Instance read_edge_list(detail::Reader& reader, std::string_view text);

// For a file that has `found` fewer edges than the number at that place.
[[noreturn]] void fail_as_cut_off(const detail::Reader& reader, detail::Reader::Place place,
                                  std::int64_t promised, std::int64_t found);

}  // namespace coppice::clique
