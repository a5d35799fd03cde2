// What changed between builds, in words.
#pragma once

#include <coppice/results/analysis/groups.hpp>

namespace coppice::results {

// Of at least one group along the axis of builds.
std::string builds_sentence(const Groups& groups);

}  // namespace coppice::results
