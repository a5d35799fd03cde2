// What /proc says of other processes. Any of its files may vanish while it is read. A kernel may be
// built without the quick ones, `children` and `smaps_rollup`, so each has a slow twin.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <set>

namespace coppice {

std::set<pid_t> children_of(pid_t parent, const std::filesystem::path& proc = "/proc");

std::uint64_t resident_bytes(pid_t process, const std::filesystem::path& proc = "/proc");

// A shared page counts by its share; or in full, if the kernel cannot tell. Costly: the kernel
// visits every page.
std::uint64_t proportional_bytes(pid_t process, const std::filesystem::path& proc = "/proc");

}  // namespace coppice
