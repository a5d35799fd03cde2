// An objective as the harness compares, prints and reads it.
#pragma once

#include <compare>
#include <concepts>
#include <string>
#include <string_view>

namespace coppice {

struct ObjectiveValue {
    long double value = 0;  // holds any std::int64_t or double exactly
    bool is_real = false;

    ObjectiveValue() = default;
    ObjectiveValue(std::integral auto whole) : value(whole) {}
    ObjectiveValue(std::floating_point auto real)
        : value(static_cast<double>(real)), is_real(true) {}

    // Sums of real numbers depend on their order, so those within a relative 1e-9 are equal.
    std::partial_ordering operator<=>(const ObjectiveValue& other) const;
    bool operator==(const ObjectiveValue& other) const { return std::is_eq(*this <=> other); }
};

// Text that `parse_objective` reads back exactly. A real one always has a point or an exponent.
std::string to_string(const ObjectiveValue& objective);

// With only the digits that the comparison heeds.
std::string format_objective(const ObjectiveValue& objective);

// Throws UserError.
ObjectiveValue parse_objective(std::string_view text);

}  // namespace coppice
