// The way a problem is written decides what walks it. Nothing else names a walker.
#pragma once

#include <coppice/parallel/detail/in_place_form.hpp>
#include <coppice/parallel/detail/value_extensions.hpp>

namespace coppice::detail {

// A form is made from the problem and the Findings. It has the members `start`, `sampler`,
// `profiler` and `wire`, as a Search has.
template <class P, class GoalPolicy>
struct FormOf : std::type_identity<ValueForm<P, GoalPolicy>> {};

template <InPlace P, class GoalPolicy>
struct FormOf<P, GoalPolicy> : std::type_identity<InPlaceForm<P, GoalPolicy>> {};

}  // namespace coppice::detail
