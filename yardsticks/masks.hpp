// Problems by masks, for the vector walker.
#pragma once

#include "solvers.hpp"

namespace coppice::yardsticks {

// A node of two 32-bit words.
Solver langford_pairs(int n);

// The princesses' `growth` on an 8 x 8 grid: three 64-bit words.
Solver connected_sets();

// Trees that are tiny or thin, and code that cannot be vectorised.
std::vector<Workload> trees_with_little_to_gain();

}  // namespace coppice::yardsticks
