// Whether a problem keeps the rules of its form, which only some searches would test.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <string>

namespace coppice::detail {

// For a problem in place. Searches the tree several times on the calling thread, and gives what
// differed and the likely cause. Gives nothing if a limit of `options` stops it first.
std::optional<std::string> audit(Search& search, const Options& options);

// The same for a count by masks, which is made by recursion and then in blocks, however small it
// is.
std::optional<std::string> audit_vectors(Search& search, const Options& options);

}  // namespace coppice::detail
