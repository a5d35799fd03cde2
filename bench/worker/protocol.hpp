// Requests and replies as bytes.
#pragma once

#include <coppice/bench/worker/requests.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace coppice::bench {

// The hidden first arguments that make this program a worker, or one rank of a worker's MPI job.
inline constexpr std::string_view worker_command = "internal-worker";
inline constexpr std::string_view rank_command = "internal-rank";

// Builds race each other through `Describe`, `TimeSearch`, `CountInstructions` and `LaunchRanks`,
// with their replies and milestones. Fields that may be ignored can be added to those. Any other
// change needs a new version, and every earlier one must still be both spoken and served.
inline constexpr int protocol_version = 1;

std::string encode(const Request& request);

// Throws UserError for one of a later version, or one that is no request.
Request decode_request(const std::string& bytes);

// A marked line, which can be told from whatever else a strategy or a launcher prints.
std::string encode(const Reply& reply);
std::optional<Reply> find_reply(std::string_view output, const Request& request);

}  // namespace coppice::bench
