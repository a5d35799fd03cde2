#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace coppice {

// The file's bytes, unpacked if gzip has packed them. "-" is standard input. Throws UserError,
// which starts with `source`, if they cannot be read or pass the limit.
std::string unpacked_bytes(const std::filesystem::path& file, const std::string& source,
                           std::uint64_t limit);

}  // namespace coppice
