#include <coppice/base/numbers.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/kernels/text/answer.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <climits>

namespace coppice::detail {
namespace {

// So that no solution is an empty line, which separates the solutions of `all`.
constexpr std::string_view empty_list = "(empty)";

}  // namespace

std::optional<std::vector<int>> read_integers(std::string_view answer,
                                              std::optional<std::size_t> count) {
    Reader reader(answer, "answer");
    if (says_no_solution(reader)) return std::nullopt;
    std::vector<int> integers;
    if (!count && trim(answer) == empty_list) return integers;
    for (; count ? integers.size() < *count : !reader.at_end(); reader.wrap()) {
        integers.push_back(
            count ? reader.integer(fmt::format("number {} of {}", integers.size() + 1, *count),
                                   INT_MIN, INT_MAX)
                  : parse_integer(reader.word(), INT_MIN, INT_MAX));
    }
    reader.finish(fmt::format("{} numbers", integers.size()));
    return integers;
}

std::string write_integers(const std::vector<int>& integers) {
    if (integers.empty()) return std::string(empty_list);
    return fmt::format("{}", fmt::join(integers, " "));
}

bool says_no_solution(Reader& reader) {
    if (!reader.accept("no")) return false;
    if (!reader.accept("solution")) reader.expected("'solution' after 'no'");
    reader.finish("'no solution'");
    return true;
}

}  // namespace coppice::detail
