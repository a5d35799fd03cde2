// Estimates the size of subtrees that are too large to walk, by random probes down to the leaves.
#pragma once

#include <coppice/parallel/core/task.hpp>

#include <chrono>
#include <span>

namespace coppice::detail {

struct Range {
    double value = 0;
    double low = 0;  // with `high`, a 95% interval
    double high = 0;
};

struct Probed {
    Range nodes;
    std::uint64_t probes = 0;
    bool all_finished = true;
    double largest_share = 0;  // of the estimate, that one probe carries
    bool are_alike = false;    // so their spread says nothing of the paths that they missed

    // A few probes carry the estimate, which is then likely too low.
    bool is_skewed() const {
        return largest_share > 0.25 || nodes.high > 2 * nodes.value || !all_finished;
    }
};

// The open nodes of the tasks, and all below them. It may take up to twice the time.
Probed probe_below(std::span<const Task* const> tasks, std::uint64_t seed,
                   std::chrono::nanoseconds time);

}  // namespace coppice::detail
