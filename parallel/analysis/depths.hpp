// Where a tree's nodes lie. This is a pass of its own, so that timed searches pay nothing for it.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <cstdint>
#include <vector>

namespace coppice::detail {

struct Depths {
    std::vector<std::uint64_t> nodes;  // by depth, from the root
    bool complete = true;
};

// Walks the tree as `sequential` does, within the limits in `options`.
Depths count_depths(Search& search, const Options& options);

}  // namespace coppice::detail
