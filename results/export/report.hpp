#pragma once

#include <coppice/results/model/metric.hpp>
#include <coppice/results/model/run.hpp>

#include <filesystem>
#include <functional>

namespace coppice::results {

// Writes plots/ and the self-contained report.html into `directory`, and returns the latter.
// If gnuplot is missing or fails, the page has its tables, and both it and `warn` are told why.
std::filesystem::path write_report(const Run& run, const std::filesystem::path& directory,
                                   const std::function<void(const std::string&)>& warn = {},
                                   const Metric& metric = time_metric);

}  // namespace coppice::results
