// What Linux says of this machine and this process.
#pragma once

#include <sys/resource.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace coppice {

// For files such as /proc/cpuinfo: the rest of the first line that starts with `label`, without a
// colon or padding.
std::optional<std::string> value_in(const std::filesystem::path& file, std::string_view label);

double cpu_seconds_of(const rusage& usage);

// Of this process since its exec. What wait4 reports would count the parent's memory too.
std::optional<std::uint64_t> peak_memory_bytes();

}  // namespace coppice
