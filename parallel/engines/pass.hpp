// A pass is one depth-first search of a tree, by one engine.
#pragma once

#include <coppice/parallel/engines/observer.hpp>

namespace coppice::detail {

// The options must be valid, and the search begun. The observer may be null. What the pass finds is
// added to what the search holds, so that a later pass can go on from there.
Totals run_pass(Search& search, const Options& options, Observer* observer, const Tuning& tuning);

}  // namespace coppice::detail
