#pragma once

#include <coppice/results/model/run.hpp>

#include <filesystem>

namespace coppice::results {

// Writes plots/ and the self-contained report.html into `directory`, and returns the latter.
// Without gnuplot the page has its tables and says how to get the figures.
std::filesystem::path write_report(const Run& run, const std::filesystem::path& directory);

}  // namespace coppice::results
