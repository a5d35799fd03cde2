// Numbers as people are shown them: only the digits that the noise supports, and with a sign where
// a limit makes one a bound.
#pragma once

#include <coppice/results/analysis/comparison.hpp>

namespace coppice::results {

// A paper gives node counts in full. A terminal has no room for that.
enum class NodeCounts { rounded, in_full };

std::string value_cell(double value, const Metric& metric, int digits, NodeCounts counts);

// 2 or 3.
int supported_digits(const std::optional<Interval>& interval);

// "faster" and "slower" for a time; "better" and "worse" for any other metric.
std::string verdict_word(Verdict verdict, const Metric& metric);

std::string mean_cell(const Series& series, const Metric& metric,
                      NodeCounts counts = NodeCounts::rounded);
std::string per_node_cell(const Series& series, const Metric& metric);

// Any ratio that rests on the comparison's pairs: "≥12×".
std::string ratio_cell(const Comparison& comparison, std::optional<double> ratio);
std::string ratio_cell(std::optional<double> ratio, Bound bound,
                       const std::optional<Interval>& noise);
std::string interval_cell(const std::optional<Interval>& interval);
std::string efficiency_cell(const Comparison& comparison);
std::string extra_nodes_cell(const Comparison& comparison);

}  // namespace coppice::results
