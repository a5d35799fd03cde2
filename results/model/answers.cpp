#include <coppice/base/error.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/parallel/core/numbers.hpp>
#include <coppice/results/model/answers.hpp>

namespace coppice::results {

WideCount parse_count(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
    const std::optional<WideCount> count = detail::count_from(digits);
    if (count && to_string(*count) == digits) return *count;
    throw UserError("expected an integer from 0 to 2^128 - 1, found {}{}",
                    text.empty() ? "nothing" : quote(text),
                    count ? "; leave out the leading zero" : "");
}

}  // namespace coppice::results
