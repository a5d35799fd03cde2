// The way a problem is written decides what searches it. Nothing else names a form.
#pragma once

#include <coppice/parallel/core/member_checks.hpp>
#include <coppice/parallel/forms/in_place/search.hpp>
#include <coppice/parallel/forms/masks/search.hpp>
#include <coppice/parallel/forms/value/search.hpp>

namespace coppice::detail {

template <class P, class Policy>
struct FormOf : std::type_identity<ValueSearch<P, Policy>> {};

template <InPlace P, class Policy>
struct FormOf<P, Policy> : std::type_identity<InPlaceSearch<P, Policy>> {};

// Vectors change the order of the nodes, which shows under every goal but `count`.
template <FitsBlocks P, class Policy>
requires std::same_as<Policy, CountGoal> || AllowsAnyOrder<P>
struct FormOf<P, Policy> : std::type_identity<MaskSearch<P, Policy>> {
};

template <Problem P, class Policy>
struct CheckedForm : FormOf<P, Policy> {
    static_assert(check_members<P, Policy>());
};

// Made from the problem, which must outlive it, and the goal that the policy serves.
template <Problem P, class Policy>
using SearchOf = typename CheckedForm<P, Policy>::type;

}  // namespace coppice::detail
