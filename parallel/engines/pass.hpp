// A pass is one depth-first search of a tree, by one engine. Most searches have only one.
#pragma once

#include <coppice/parallel/engines/limits.hpp>
#include <coppice/parallel/engines/observer.hpp>

namespace coppice::detail {

// The options must be valid, and the search begun. The observer may be null.
Totals run_passes(Search& search, const Options& options, Observer* observer, const Tuning& tuning);

// For a search in passes, when no task is in anyone's hands and it has entered so many `nodes`. If
// its pass is over and has not settled it, this queues the root again and returns true.
bool open_next_pass(Search& search, TaskQueue& queue, SearchLimits& limits, std::uint64_t nodes);

}  // namespace coppice::detail
