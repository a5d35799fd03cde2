// The files that a shell pattern names.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace coppice {

// The pattern starts from the folder, whose own name is no pattern. A file that has the pattern's
// very name is the only match. The order is not the locale's, so it is the same on every machine.
std::set<std::filesystem::path> files_matching(const std::filesystem::path& folder,
                                               const std::string& pattern);

}  // namespace coppice
