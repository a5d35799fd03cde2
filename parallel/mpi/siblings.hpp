// Under `all`, a solution may travel as its path. To replay each alone would take quadratic time on
// a wide level, so those with one parent share a replay.
#pragma once

#include <coppice/parallel/core/path.hpp>
#include <coppice/parallel/core/search.hpp>

namespace coppice::detail {

// As Search::accept, for each of them.
void accept_paths(Search& search, const std::vector<Path>& solutions);

}  // namespace coppice::detail
