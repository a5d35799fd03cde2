#pragma once

#include <filesystem>
#include <optional>

namespace coppice::detail {

// The tightest CPU quota of this process's cgroups, in cores, rounded up. `root` stands for "/".
std::optional<int> cgroup_cores(const std::filesystem::path& root);

}  // namespace coppice::detail
