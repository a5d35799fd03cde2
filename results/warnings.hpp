#pragma once

#include <coppice/results/run.hpp>

#include <string>
#include <vector>

namespace coppice::results {

// Every reason to doubt the run's numbers, each as plain sentences on one line.
std::vector<std::string> warnings(const Run& run);

}  // namespace coppice::results
