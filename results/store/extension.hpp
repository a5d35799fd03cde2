// A run whose suite has grown, or whose program was built again.
#pragma once

#include <coppice/results/model/run.hpp>

namespace coppice::results {

// The manifest of the next sitting, which still describes all that is stored. Throws UserError if a
// case has kept its name but not its kernel or its goal.
Manifest extended(const Manifest& stored, Manifest wanted);

}  // namespace coppice::results
