#include <coppice/base/numbers.hpp>
#include <coppice/base/objective.hpp>

#include <fmt/format.h>

#include <cfloat>
#include <cmath>

namespace coppice {

std::partial_ordering ObjectiveValue::operator<=>(const ObjectiveValue& other) const {
    const long double allowed =
        is_real || other.is_real ? 1e-9L * std::max(std::abs(value), std::abs(other.value)) : 0;
    return std::abs(value - other.value) <= allowed ? std::partial_ordering::equivalent
                                                    : value <=> other.value;
}

std::string to_string(const ObjectiveValue& objective) {
    if (!objective.is_real) return std::to_string(static_cast<std::int64_t>(objective.value));
    const std::string text = fmt::format("{}", static_cast<double>(objective.value));
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string format_objective(const ObjectiveValue& objective) {
    return objective.is_real ? fmt::format("{:.10g}", static_cast<double>(objective.value))
                             : to_string(objective);
}

ObjectiveValue parse_objective(std::string_view text) {
    const bool is_whole = text.find_first_not_of("+-0123456789") == std::string_view::npos;
    if (is_whole) return parse_integer(text, INT64_MIN, INT64_MAX);
    return parse_real(text, -DBL_MAX, DBL_MAX);
}

}  // namespace coppice
