// Where a tree's nodes lie. This is a pass of its own, so that timed searches pay nothing for it.
#pragma once

#include <coppice/parallel/analysis/outline.hpp>
#include <coppice/parallel/core/search.hpp>

#include <cstdint>
#include <map>
#include <vector>

namespace coppice::detail {

struct RuleTally {
    std::uint64_t tests = 0;
    std::vector<std::uint64_t> cuts;  // by the depth of the node whose code made them
};

struct Depths {
    std::vector<std::uint64_t> nodes;  // by depth, from the root
    bool complete = true;
    std::map<int, RuleTally> rules = {};  // by their numbers, of those that were made to count
    Outline outline = {};                 // under `best`, its solutions are the improvements
};

// Walks the tree as `sequential` does, within the limits in `options`.
Depths count_depths(Search& search, const Options& options);

}  // namespace coppice::detail
