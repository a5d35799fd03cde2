// What the calibration searches say about the machine's own speed.
#pragma once

#include <coppice/results/model/run.hpp>

#include <optional>

namespace coppice::results {

// The factor, from 1, by which the machine alone may have changed times between two runs.
// None unless both have calibration searches.
std::optional<double> drift_between(const Run& old_run, const Run& new_run);

// The slowest third of a shard's run over its fastest third. None for a short run.
std::optional<double> drift_within(const Run& run, int shard);

// The most between any two of its sittings; 1 if it has only one.
double drift_between_sittings(const Run& run);

}  // namespace coppice::results
