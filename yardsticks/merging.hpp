// Counts that merge equal states.
#pragma once

#include "solvers.hpp"

namespace coppice::yardsticks {

// Against a recursion over std::unordered_map. Both give the count's lower 64 bits.
Solver merged_dominoes(int side);
Workload merged_dominoes_in_place(int side);

// In seconds, of so many instances from each family, with n = 32 and a range of 10.
double slowest_sign_matrix(int instances);

}  // namespace coppice::yardsticks
