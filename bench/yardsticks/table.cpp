#include "table.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <fmt/core.h>

#include <cmath>

namespace coppice::yardsticks {
namespace {

// Boost's long double code throws at start-up under valgrind, which counts the instructions.
using StudentT = boost::math::students_t_distribution<
    double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

std::string describe(const Target& target) {
    switch (target.kind) {
        case Target::Kind::at_most: return fmt::format("at most {}", target.value);
        case Target::Kind::at_least: return fmt::format("at least {}", target.value);
        case Target::Kind::not_behind: return "not significantly below 1";
        default: return "significantly above 1";
    }
}

std::string verdict(const Target& target, const Figure& figure) {
    if (target.kind == Target::Kind::not_behind) return figure.high >= 1 ? "met" : "**missed**";
    if (target.kind == Target::Kind::ahead) return figure.low > 1 ? "met" : "**missed**";
    const bool is_met = target.kind == Target::Kind::at_most ? figure.value <= target.value
                                                             : figure.value >= target.value;
    const bool is_close = figure.low < target.value && target.value < figure.high;
    return std::string(is_met ? "met" : "**missed**") + (is_close ? ", within the noise" : "");
}

}  // namespace

Figure mean_ratio(const std::vector<double>& ratios) {
    std::vector<double> logs = ratios;
    for (double& each : logs) each = std::log(each);
    const auto count = static_cast<double>(logs.size());
    const auto [mean, variance] = boost::math::statistics::mean_and_sample_variance(logs);
    const double margin = quantile(StudentT(count - 1), 0.975) * std::sqrt(variance / count);
    return {std::exp(mean), std::exp(mean - margin), std::exp(mean + margin)};
}

std::string markdown_table(const std::vector<Line>& lines) {
    std::string table =
        "| What | Tree | Figure | 95% interval | Target | Verdict |\n|---|---|---|---|---|---|\n";
    for (const Line& line : lines) {
        const Figure figure = line.figure();
        const std::string interval = figure.low < figure.high
                                         ? fmt::format("{:.3f} to {:.3f}", figure.low, figure.high)
                                         : "";
        table +=
            fmt::format("| {} | {} | {:.3f} | {} | {} | {} |\n", line.what, line.tree, figure.value,
                        interval, describe(line.target), verdict(line.target, figure));
    }
    return table;
}

}  // namespace coppice::yardsticks
