// Every job runs in a worker: a fresh exec of this program, which may hang or crash without harm.
//
// A worker either searches, or keeps watch over an outside program or an MPI launcher. It is the
// worker that keeps watch, not the parent, so that someone is left to clear up if the parent is
// killed.
#pragma once

#include <coppice/bench/running/job.hpp>

#include <stop_token>

namespace coppice::bench {

// The hidden first arguments that make this program a worker, or one rank of a worker's MPI job.
inline constexpr std::string_view worker_command = "internal-worker";
inline constexpr std::string_view rank_command = "internal-rank";

// The parent's side. Every way of failing becomes a status in the reply. Throws Interrupted.
Reply dispatch(const Job& job, const std::stop_token& stop);

// The longest that `dispatch` takes over a search that keeps to its limits.
std::chrono::nanoseconds longest_time(const Limits& limits, std::chrono::nanoseconds min_time);

// The other side. These read a job from standard input, and give what to print.
std::string serve_as_worker(const Catalogue& catalogue, const std::stop_token& stop);
std::string serve_as_rank(const Catalogue& catalogue);

}  // namespace coppice::bench
