// Searches with checkpoints, and with forecasts.
#pragma once

#include "workloads.hpp"

namespace coppice::yardsticks {

// A whole search, with a checkpoint of its own every quarter of a second.
Result run_with_checkpoints(const Workload& tree, Options options);

// For each strategy of the suites' counting cases that takes 0.2 to 3 s on a case's last instance:
// the time left as forecast after a twentieth of the time, over the true time left; or else 0.
std::vector<double> early_forecasts();

}  // namespace coppice::yardsticks
