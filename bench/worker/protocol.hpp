// Requests as bytes. channel.hpp has what comes back.
#pragma once

#include <coppice/bench/worker/requests.hpp>

#include <string>
#include <string_view>

namespace coppice::bench {

// The hidden first arguments that make this program a worker, or one rank of a worker's MPI job.
inline constexpr std::string_view worker_command = "internal-worker";
inline constexpr std::string_view rank_command = "internal-rank";

// Only builds of the same version can race. They do so through `Describe`, `TimeSearch`,
// `CountInstructions` and `LaunchRanks`, so a change to those or their replies needs a new one.
inline constexpr int protocol_version = 3;

std::string encode(const Request& request);

// Throws UserError for one of another version, or one that is no request.
Request decode_request(const std::string& bytes);

}  // namespace coppice::bench
