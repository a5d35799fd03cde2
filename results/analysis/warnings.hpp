// Every reason to doubt the numbers, each as plain sentences on one line.
#pragma once

#include <coppice/results/model/run.hpp>

#include <string>
#include <vector>

namespace coppice::results {

std::vector<std::string> warnings(const Run& run);

// About comparing the two, then about each. `unmatched` counts the rows that only one has.
std::vector<std::string> warnings_between(const Run& old_run, const Run& new_run,
                                          std::size_t unmatched);

}  // namespace coppice::results
