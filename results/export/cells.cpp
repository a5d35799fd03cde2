#include <coppice/results/export/cells.hpp>

#include <fmt/format.h>

#include <cmath>

namespace coppice::results {
namespace {

constexpr const char* no_value = "-";

std::string sign_of(Bound bound) { return std::array{"", "≥", "≤", "≥≤"}[static_cast<int>(bound)]; }

int digits_above_noise(const Series& series, const Metric& metric) {
    return noise_of(series, metric).value_or(1) < 0.02 ? 3 : 2;
}

}  // namespace

std::string value_cell(double value, const Metric& metric, int digits, NodeCounts counts) {
    const bool is_in_full = metric == nodes_metric && counts == NodeCounts::in_full;
    return is_in_full ? format_in_full(std::llround(value)) : metric.format(value, digits);
}

int supported_digits(const std::optional<Interval>& interval) {
    return interval && interval->high / interval->low < 1.2 ? 3 : 2;
}

std::string verdict_word(Verdict verdict, const Metric& metric) {
    if (metric.is_time || verdict == Verdict::unclear) return std::string(name_of(verdict));
    return verdict == Verdict::faster ? "better" : "worse";
}

std::string mean_cell(const Series& series, const Metric& metric, NodeCounts counts) {
    const std::optional<double> mean = mean_of(series, metric).value();
    if (!mean) return no_value;
    return sign_of(has_bounds_for_means(series) ? Bound::at_least : Bound::exact) +
           value_cell(*mean, metric, digits_above_noise(series, metric), counts);
}

std::string per_node_cell(const Series& series, const Metric& metric) {
    const std::optional<double> mean = mean_ratio_of(series, metric, nodes_metric).value();
    return mean ? metric.format(*mean, digits_above_noise(series, metric)) : no_value;
}

std::string ratio_cell(const Comparison& comparison, std::optional<double> ratio) {
    return ratio_cell(ratio, comparison.bound, comparison.interval);
}

std::string ratio_cell(std::optional<double> ratio, Bound bound,
                       const std::optional<Interval>& noise) {
    if (!ratio) return no_value;
    return sign_of(bound) + format_significant(*ratio, supported_digits(noise)) + "×";
}

std::string interval_cell(const std::optional<Interval>& interval) {
    if (!interval) return no_value;
    const int digits = supported_digits(interval);
    return fmt::format("{}–{}", format_significant(interval->low, digits),
                       format_significant(interval->high, digits));
}

std::string efficiency_cell(const Comparison& comparison) {
    const std::optional<double> share = comparison.efficiency();
    return share ? fmt::format("{}{:.0f}%", sign_of(comparison.bound), 100 * *share) : no_value;
}

std::string extra_nodes_cell(const Comparison& comparison) {
    const std::optional<double> ratio = comparison.ratios[nodes_metric];
    if (!ratio || comparison.bound != Bound::exact) return no_value;
    const double extra = 1 / *ratio - 1;
    if (std::abs(extra) < 0.0005) return "0%";
    return (extra > 0 ? "+" : "") + format_percent(extra);
}

}  // namespace coppice::results
