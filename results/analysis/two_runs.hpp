// Two runs of one suite, taken as a race whose builds were not interleaved.
#pragma once

#include <coppice/results/model/run.hpp>

namespace coppice::results {

inline constexpr const char* old_run_build = "old";

// Each run's own build only, with the rulings that it had. Throws UserError if they have no
// measurement in common.
Run as_one_race(const Run& old_run, Run new_run);

// By case, how many of the old run's rounds the new run must also have, unless it is all.
std::map<std::string, int> rounds_owed(const Manifest& old_run, const Manifest& new_run);

}  // namespace coppice::results
