// The numbers that a search gives.
#pragma once

#include <coppice/parallel/options.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace coppice::detail {

// Of solutions.
using Count = WideCount;

// The result of a whole search, before its count is narrowed for the caller.
using Totals = BasicResult<Count>;

// These throw TooLarge.
Count add_counts(Count some, Count more);
Result narrowed(const Totals& totals);

std::optional<Count> count_from(std::string_view decimal);

// Empty if the value does not fit. It costs nothing when every value of its type does.
template <class To>
std::optional<To> fitted(std::integral auto value) {
    To result = 0;
    if (__builtin_add_overflow(+value, 0, &result)) return std::nullopt;
    return result;
}

// What some part of a search did.
struct Counts {
    std::uint64_t nodes = 0;
    std::uint64_t vector_nodes = 0;
    Count solutions = 0;
};

// Adds to Counts or to Totals.
void add_to(auto& sum, const auto& more) {
    sum.nodes += more.nodes;
    sum.vector_nodes += more.vector_nodes;
    sum.solutions = add_counts(sum.solutions, more.solutions);
}

}  // namespace coppice::detail
