#pragma once

#include <coppice/parallel/detail/path_tree.hpp>

#include <list>

namespace coppice::detail {

// The open nodes of the paths. Null if those are so deep that listing them would take seconds.
std::unique_ptr<Sampler> sample_paths(PathTree& tree, const std::list<Path>& paths);

}  // namespace coppice::detail
