// The numbers of a comparison as a table shows them: only the digits that the noise supports, and
// with a sign where a limit makes one a bound.
#pragma once

#include <coppice/results/statistics/comparison.hpp>

#include <optional>
#include <string>

namespace coppice::results {

inline const std::string no_value = "-";

std::string solved_cell(const Series& series);
std::string time_cell(const Summary& summary);
std::string nodes_cell(const Summary& summary);
std::string time_per_node_cell(const Summary& summary);

// Any ratio that rests on the comparison's pairs: "≥12×".
std::string ratio_cell(const Comparison& comparison, std::optional<double> ratio);
std::string interval_cell(const Comparison& comparison);
std::string efficiency_cell(const Comparison& comparison);
std::string extra_nodes_cell(const Comparison& comparison);

// 2 or 3.
int supported_digits(const Comparison& comparison);

// 0.052 is "5.2%".
std::string percent(double share);

}  // namespace coppice::results
