// Looks for an instance on which something is wrong, and shrinks it. Throws Interrupted.
#pragma once

#include <coppice/bench/check/trial.hpp>

namespace coppice::bench {

// With a command, that program must give answers that the judge would accept. With none, every
// strategy, goal and engine on threads must agree, and satisfy the verifier.
Checked check(const Kernel& kernel, const std::vector<std::string>& command,
              const Sampling& sampling, Executor& executor);

}  // namespace coppice::bench
