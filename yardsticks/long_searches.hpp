// Searches with checkpoints, and with forecasts.
#pragma once

#include "workloads.hpp"

#include <map>

namespace coppice::yardsticks {

// A whole search, with a checkpoint of its own every quarter of a second.
Result run_with_checkpoints(const Workload& tree, Options options);

struct Coverage {
    int reports = 0;
    int forecasts = 0;  // the other reports say that they cannot tell
    int right = 0;      // the truth is within the range
};

// By tree: three lopsided ones, and the suites' counts that take 0.2 to 1 s on `steal`.
std::map<std::string, Coverage> forecast_coverage();

}  // namespace coppice::yardsticks
