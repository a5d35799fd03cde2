// What a run records of this machine and this program.
#pragma once

#include <coppice/results/model/run.hpp>

#include <string>

namespace coppice::bench {

results::Machine describe_machine();

// `host_is_optimised` is of the code that registered the puzzles, which may be a user's.
results::Build describe_build(bool host_is_optimised);

// "1.0.0 (commit 0123abc)"
std::string version_line();

}  // namespace coppice::bench
