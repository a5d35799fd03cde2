// Whether the time that a run records for a short search is its time in a stream of many instances.
#pragma once

#include "table.hpp"

namespace coppice::yardsticks {

// A line for each strategy at up to three sizes. This program is its own worker.
std::vector<Line> short_searches();

}  // namespace coppice::yardsticks
