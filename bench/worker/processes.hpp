// The requests for which a worker keeps watch over other processes. It is the worker that does so,
// not the parent, so that someone is left to clear up if the parent is killed.
#pragma once

#include <coppice/base/subprocess.hpp>
#include <coppice/bench/worker/requests.hpp>
#include <coppice/parallel/cluster.hpp>

#include <stop_token>

namespace coppice::bench {

// It stays this very build, even if the program's file is replaced in the middle of a run.
inline constexpr const char* this_program = "/proc/self/exe";

// Sets the limits and the environment for a copy of this program: a worker, or ranks.
void expect_steps(Launch& launch, const CaseSettings& settings);

// These throw Interrupted, and any failure of the harness.
Reply time_program(const TimeProgram& request, const std::stop_token& stop);
Reply launch_ranks(const LaunchRanks& request, const std::stop_token& stop);

// A rank's side of the launch; rank 0 passes its standard input. Throws UserError if the ranks are
// not all in one MPI job.
LaunchRanks receive_request(Cluster& cluster, std::string input);

}  // namespace coppice::bench
