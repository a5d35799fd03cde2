#pragma once

#include <filesystem>
#include <optional>

namespace coppice::detail {

// Starts the worker threads that a search on `threads` threads will use, and keeps them for later
// searches, so that no timing includes their start.
void warm_threads(int threads);

// The tightest CPU quota of this process's cgroups, in cores, rounded up. `root` stands for "/".
std::optional<int> cgroup_cores(const std::filesystem::path& root);

}  // namespace coppice::detail
