// Looks for the smallest instance on which something is wrong. Both throw Interrupted.
#pragma once

#include <coppice/bench/check/samples.hpp>
#include <coppice/bench/worker/executor.hpp>

namespace coppice::bench {

// Every strategy, goal and engine on threads must agree, and satisfy the verifier.
Checked check_strategies(const Kernel& kernel, const Sampling& sampling);

// An outside program must give an answer that the judge would accept.
Checked check_program(const Kernel& kernel, const std::vector<std::string>& command,
                      const Sampling& sampling, Executor& executor);

}  // namespace coppice::bench
