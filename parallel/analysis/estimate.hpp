// The size of a tree that is too large to walk, from random probes between the root and the leaves.
#pragma once

#include <coppice/parallel/analysis/probes.hpp>
#include <coppice/parallel/core/search.hpp>

#include <chrono>
#include <cstdint>

namespace coppice::detail {

struct Estimate {
    Range nodes;
    Range seconds;  // of a sequential search; its ends allow for the varying cost of a node
    std::uint64_t probes = 0;
    bool exact = false;           // the tree was small enough to walk
    bool is_upper_bound = false;  // the search merges, and probes cannot see how much
    bool skewed = false;  // the interval cannot be trusted, and the estimate may be far too low
    bool alike = false;   // that is because all probes met the same, and not because they differ
};

// The goal must be `count`, or `best` with an initial bound, which the probes keep as the
// incumbent. Of the options, only that, `simd` and those for merging are read. Throws BadRequest
// for a problem that remembers.
Estimate estimate(Search& search, std::uint64_t seed, std::chrono::nanoseconds budget,
                  const Options& options = {});

}  // namespace coppice::detail
