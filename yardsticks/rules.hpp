// Searches with three rules, and the same code with its tests written in.
#pragma once

#include "workloads.hpp"

namespace coppice::yardsticks {

struct WithAndWithoutRules {
    Workload named;
    Workload written_in;
};

// Golomb rulers by value and in place, and queens by masks.
std::vector<WithAndWithoutRules> searches_with_rules();

}  // namespace coppice::yardsticks
