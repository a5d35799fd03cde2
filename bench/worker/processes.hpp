// The requests for which a worker keeps watch over other processes. It is the worker that does so,
// not the parent, so that someone is left to clear up if the parent is killed.
#pragma once

#include <coppice/bench/worker/requests.hpp>

#include <stop_token>

namespace coppice::bench {

// These throw Interrupted.
Reply time_program(const TimeProgram& request, const std::stop_token& stop);
Reply launch_ranks(const LaunchRanks& request, const std::stop_token& stop);

}  // namespace coppice::bench
