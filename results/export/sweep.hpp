// One clause for what happened at each point of a sweep.
#pragma once

#include <coppice/results/analysis/cases.hpp>

namespace coppice::results {

// In the order of the points.
using Outcomes = std::vector<std::pair<const Point*, std::string>>;

// " Across the sweep, a wins from n=8 to n=10; b leads at n=11." Nothing for a single point.
std::string sweep_sentence(const Outcomes& outcomes, std::string_view opening = "Across the sweep");

}  // namespace coppice::results
