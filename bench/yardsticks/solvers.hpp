// Solvers that change one state, each under Coppice and as a plain recursion.
#pragma once

#include "workloads.hpp"

namespace coppice::yardsticks {

struct InPlaceSolver {
    Workload workload;
    std::function<std::uint64_t()> recursion;
};

InPlaceSolver dancing_links(int rows, int columns);
InPlaceSolver colouring_with_a_trail();
InPlaceSolver queens_on_arrays();
InPlaceSolver queens_on_16_mebibytes();

}  // namespace coppice::yardsticks
