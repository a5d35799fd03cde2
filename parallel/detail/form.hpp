// The way a problem is written decides what walks it. Nothing else names a walker.
#pragma once

#include <coppice/parallel/detail/value_extensions.hpp>

#include <type_traits>

namespace coppice::detail {

// The types that implement Task and the extensions, each made from the problem and the Findings.
// An extension that is not offered is void. This is the form by value; another is a specialisation.
template <Problem P, class GoalPolicy>
struct Form {
    using Walker = ValueWalker<P, GoalPolicy>;
    using Sampler = ValueSampler<P, GoalPolicy>;
    using Profiler = ValueProfiler<P, GoalPolicy>;
    using Wire =
        std::conditional_t<TravelsAsBytes<P> && std::is_trivially_copyable_v<typename P::Node>,
                           ValueWire<P, GoalPolicy>, void>;
};

}  // namespace coppice::detail
