#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace coppice {

// The flags that shaped the code of an ELF program's files, where they were compiled with
// -frecord-gcc-switches. Files that differ are set apart by "; ". Paths and warnings are left out.
std::optional<std::string> recorded_flags(std::string_view program);

}  // namespace coppice
