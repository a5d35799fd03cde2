// Whether a problem that changes one state keeps the rules that let its tree be shared out.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <string>

namespace coppice::detail {

// Searches the tree several times on the calling thread, and gives what differed and the likely
// cause. Gives nothing if a limit of `options` stops it first.
std::optional<std::string> audit(Search& search, const Options& options);

}  // namespace coppice::detail
