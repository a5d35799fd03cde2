// What must be the same before the records of two runs can be taken for one run's.
#pragma once

#include <coppice/results/run.hpp>

#include <optional>
#include <string>

namespace coppice::results {

// Each names the first thing that differs, as "another build (commit "a", not "b")".
std::optional<std::string> suite_or_build_difference(const Manifest& found, const Manifest& wanted);
std::optional<std::string> machine_difference(const Machine& found, const Machine& wanted);

}  // namespace coppice::results
