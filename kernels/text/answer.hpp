// Answers that are a list of integers, or "no solution".
#pragma once

#include <coppice/kernels/text/reader.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::detail {

// The whole of an answer: `count` integers, or with no count as many as there are. Gives nothing
// if it says "no solution".
std::optional<std::vector<int>> read_integers(std::string_view answer,
                                              std::optional<std::size_t> count = std::nullopt);
std::string write_integers(const std::vector<int>& integers);

// Whether the rest of the text is "no solution".
bool says_no_solution(Reader& reader);

}  // namespace coppice::detail
