// Checks that a problem meets the requirements of its form, which an ordinary search may not
// expose.
#pragma once

#include <coppice/parallel/core/search.hpp>

#include <string>

namespace coppice::detail {

// Searches the tree several times on the calling thread: along replayed paths, or on vectors
// however small it is. Gives what differed and the likely cause, or nothing if a limit stops it
// first.
std::optional<std::string> audit(Search& search, Options options);

// For `best`: walks the start of the tree as if no solution were known, so that nothing is pruned
// by comparison with one. Gives the best objective that it meets there.
std::optional<ObjectiveCode> best_without_bounds(Search& search);

}  // namespace coppice::detail
