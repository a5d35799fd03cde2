// The worker's side of `check`: all that runs a kernel's strategies or its verifier.
#pragma once

#include <coppice/bench/worker/examine_request.hpp>

namespace coppice::bench {

// What a strategy or a verifier throws is passed on; the last step then says whose it was.
Examined search(const Registry& registry, const Examine& request);

}  // namespace coppice::bench
