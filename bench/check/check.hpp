// Looks for instances on which something is wrong, and shrinks them. Throws Interrupted.
#pragma once

#include <coppice/bench/check/trial.hpp>

namespace coppice::bench {

// A trial's program must give answers that the judge would accept. Its suspects must agree, in
// every goal and on every engine with threads, and satisfy the verifier. Each that fails is
// reported once, and the check goes on without it. The result is of the last pass over the samples.
Checked check(Trial trial, const Sampling& sampling,
              const std::function<void(const Finding&)>& report);

}  // namespace coppice::bench
