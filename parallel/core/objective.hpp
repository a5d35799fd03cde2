// Objectives may be whole or real. The engine knows both only as codes: 64-bit integers that are in
// the same order. So the incumbent is one atomic word, and paths and checkpoints have one format.
#pragma once

#include <coppice/parallel/core/numbers.hpp>

#include <bit>
#include <cmath>

namespace coppice::detail {

// A whole number is its own code. Checkpoints store codes, so they must not change.
using ObjectiveCode = std::int64_t;

// A code, turned so that higher is always better.
using Score = std::int64_t;

// Turns a code into a score, and back. Unlike negation, the complement reverses the order without
// overflow.
constexpr std::int64_t oriented(std::int64_t value, bool minimises) {
    return minimises ? ~value : value;
}

// The bits of the negative numbers are in reverse order. This turns them, either way.
constexpr std::int64_t in_order(std::int64_t bits) { return bits < 0 ? bits ^ INT64_MAX : bits; }

// Adding zero turns -0 into 0.
inline ObjectiveCode code_of_real(double value) {
    return in_order(std::bit_cast<std::int64_t>(value + 0.0));
}
inline double real_of(ObjectiveCode code) { return std::bit_cast<double>(in_order(code)); }

// Nothing for a value that is too large, infinite or NaN.
template <class Value>
std::optional<ObjectiveCode> code_of(Value value) {
    if constexpr (std::floating_point<Value>) {
        const auto real = static_cast<double>(value);
        return std::isfinite(real) ? std::optional(code_of_real(real)) : std::nullopt;
    } else {
        return fitted<ObjectiveCode>(value);
    }
}

// For a bound, which is no NaN, on objectives that are real or whole. One that does not fit lies
// beyond every objective, on the side of its sign. A fraction goes to the next whole number.
template <class Value>
ObjectiveCode code_of_bound(Value bound, bool is_real, bool rounds_up) {
    if (is_real) return code_of_real(static_cast<double>(bound));
    if constexpr (std::floating_point<Value>) {
        if (std::abs(bound) >= 0x1p63) return bound > 0 ? INT64_MAX : INT64_MIN;
        return static_cast<ObjectiveCode>(rounds_up ? std::ceil(bound) : std::floor(bound));
    } else {
        return fitted<ObjectiveCode>(bound).value_or(bound > 0 ? INT64_MAX : INT64_MIN);
    }
}

}  // namespace coppice::detail
