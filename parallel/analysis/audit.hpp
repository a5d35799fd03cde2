// Checks that a problem meets the requirements of its form, which an ordinary search may not
// expose.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <string>

namespace coppice::detail {

// For a problem in place. Searches the tree several times on the calling thread, and gives what
// differed and the likely cause. Gives nothing if a limit of `options` stops it first.
std::optional<std::string> audit(Search& search, const Options& options);

// For a count by masks. Compares the scalar walker with the vector walker, however small the tree.
std::optional<std::string> audit_vectors(Search& search, const Options& options);

}  // namespace coppice::detail
