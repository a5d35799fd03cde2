// Converts a checkpoint of format 1. Nothing else knows what that format means.
#pragma once

#include <coppice/parallel/core/search.hpp>
#include <coppice/parallel/supervise/checkpoint.hpp>

namespace coppice::detail {

// Turns its `best` and its `work` into paths. Returns false if it was saved for another tree, and
// throws NotReplayable if what it names is not in this one.
bool upgrade_format_1(Checkpoint& stored, Search& search);

}  // namespace coppice::detail
