// How much of the machine this process may use.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace coppice::detail {

// The tightest CPU quota of this process's cgroups, in cores, rounded up. `root` stands for "/".
std::optional<int> cgroup_cores(const std::filesystem::path& root);

// The same for memory, in bytes.
std::optional<std::uint64_t> cgroup_memory(const std::filesystem::path& root);

// The least of that, the machine's memory, and what ulimit allows.
std::uint64_t usable_memory();

}  // namespace coppice::detail
