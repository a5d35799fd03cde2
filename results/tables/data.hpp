// Comparisons for programs to read. CSV is made from the JSON, so the two cannot disagree.
#pragma once

#include <coppice/results/statistics/changes.hpp>
#include <coppice/results/statistics/contest.hpp>

#include <string>
#include <vector>

namespace coppice::results {

struct CaseContests {
    const Study* study = nullptr;
    std::vector<Contest> contests;
};

// `format` is Format::csv or Format::json; only JSON has room for the warnings.
std::string to_data(const std::vector<CaseContests>& cases, Axis axis,
                    const std::vector<std::string>& warnings, Format format);
std::string to_data(const Changes& changes, const std::vector<std::string>& warnings,
                    Format format);

}  // namespace coppice::results
