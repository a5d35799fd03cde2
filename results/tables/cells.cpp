#include <coppice/results/statistics/contest.hpp>
#include <coppice/results/tables/cells.hpp>
#include <coppice/results/units.hpp>

#include <fmt/format.h>

#include <cmath>

namespace coppice::results {
namespace {

std::string sign_of(Bound bound) {
    switch (bound) {
        case Bound::exact: return "";
        case Bound::at_least: return "≥";
        case Bound::at_most: return "≤";
        case Bound::mixed: break;
    }
    return "≥≤";
}

std::string sign_of(const Summary& summary) { return summary.stopped > 0 ? "≥" : ""; }

int supported_digits(const Summary& summary) { return summary.noise.value_or(1) < 0.02 ? 3 : 2; }

}  // namespace

int supported_digits(const Comparison& comparison) {
    const auto& interval = comparison.interval;
    return interval && interval->high / interval->low < 1.2 ? 3 : 2;
}

std::string percent(double share) {
    const double value = 100 * share;
    return fmt::format("{:.{}f}%", value, std::abs(value) < 9.95 ? 1 : 0);
}

std::string solved_cell(const Series& series) {
    return fmt::format("{}/{}", summarise(series).solved, series.cells.size());
}

std::string time_cell(const Summary& summary) {
    const auto seconds = summary.seconds.value();
    if (!seconds) return no_value;
    return sign_of(summary) + format_seconds(*seconds, supported_digits(summary));
}

std::string nodes_cell(const Summary& summary) {
    const auto nodes = summary.nodes.value();
    return nodes ? sign_of(summary) + format_count(*nodes) : no_value;
}

std::string time_per_node_cell(const Summary& summary) {
    const auto seconds = summary.seconds_per_node.value();
    return seconds ? format_seconds(*seconds, supported_digits(summary)) : no_value;
}

std::string ratio_cell(const Comparison& comparison, std::optional<double> ratio) {
    if (!ratio) return no_value;
    return sign_of(comparison.bound) + format_significant(*ratio, supported_digits(comparison)) +
           "×";
}

std::string interval_cell(const Comparison& comparison) {
    if (!comparison.interval) return no_value;
    const int digits = supported_digits(comparison);
    return fmt::format("{}–{}", format_significant(comparison.interval->low, digits),
                       format_significant(comparison.interval->high, digits));
}

std::string efficiency_cell(const Comparison& comparison) {
    const auto efficiency = efficiency_of(comparison);
    return efficiency ? fmt::format("{}{:.0f}%", sign_of(comparison.bound), 100 * *efficiency)
                      : no_value;
}

std::string extra_nodes_cell(const Comparison& comparison) {
    if (!comparison.node_ratio || comparison.bound != Bound::exact) return no_value;
    const double extra = 1 / *comparison.node_ratio - 1;
    if (std::abs(extra) < 0.0005) return "0%";
    return (extra > 0 ? "+" : "") + percent(extra);
}

}  // namespace coppice::results
