// Marked lines that a worker or a rank prints as it goes, which are there even if it never replies.
#pragma once

#include <coppice/parallel/options.hpp>

#include <optional>
#include <string_view>

namespace coppice::bench {

// The first says that the work has begun: a failure before it is the harness's. A timed search
// passes more once its first search has ended. Each starts the time limit anew.
inline constexpr std::string_view milestone_mark = "\n@coppice-milestone\n";
void pass_milestone();

void note_progress(const SearchProgress& progress);

// If that is what the output ends with.
std::optional<SearchProgress> last_progress(std::string_view output);

void note_host();
std::optional<int> count_hosts(std::string_view output);

}  // namespace coppice::bench
