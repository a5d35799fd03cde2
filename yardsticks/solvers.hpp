// Solvers that change one state.
#pragma once

#include "workloads.hpp"

namespace coppice::yardsticks {

// One tree, under Coppice and as a plain recursion.
struct Solver {
    Workload workload;
    std::function<std::uint64_t()> recursion;
};

Solver dancing_links(int rows, int columns);
Solver colouring_with_a_trail();
Solver queens_on_arrays();
Solver queens_on_16_mebibytes();

}  // namespace coppice::yardsticks
