// The size of a tree that is too large to walk, from random probes between the root and the leaves.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <chrono>
#include <cstdint>

namespace coppice::detail {

struct Range {
    double value = 0;
    double low = 0;  // with `high`, a 95% interval
    double high = 0;
};

struct Estimate {
    Range nodes;
    Range seconds;  // of a sequential search; its ends allow for the varying cost of a node
    std::uint64_t probes = 0;
    bool exact = false;   // the tree was small enough to walk
    bool skewed = false;  // a few probes carry the estimate, which is then likely too low
};

// The search's goal must be `count`. `simd` is as in Options, and bears on the time.
Estimate estimate(Search& search, std::uint64_t seed, std::chrono::nanoseconds budget,
                  bool simd = true);

}  // namespace coppice::detail
