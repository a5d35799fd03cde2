// Running gnuplot, without a shell and without the user's own settings.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace coppice::results {

// The scripts are file names in `directory`. Throws std::invalid_argument if there is no gnuplot,
// and std::runtime_error with its own words if it fails.
void run_gnuplot(const std::filesystem::path& directory, const std::vector<std::string>& scripts);

}  // namespace coppice::results
