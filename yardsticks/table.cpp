#include "table.hpp"

#include <coppice/results/analysis/inference.hpp>

#include <fmt/format.h>

namespace coppice::yardsticks {
namespace {

std::string describe(const Target& target) {
    switch (target.kind) {
        case Target::Kind::at_most: return fmt::format("at most {}", target.value);
        case Target::Kind::at_least: return fmt::format("at least {}", target.value);
        case Target::Kind::within: return fmt::format("1 ± {}", target.value);
        case Target::Kind::not_behind: return "not significantly below 1";
        default: return "significantly above 1";
    }
}

std::string verdict(const Target& target, const Figure& figure) {
    if (target.kind == Target::Kind::not_behind) return figure.high >= 1 ? "met" : "MISSED";
    if (target.kind == Target::Kind::ahead) return figure.low > 1 ? "met" : "MISSED";
    if (target.kind == Target::Kind::within) {
        return figure.value > 1 ? verdict({Target::Kind::at_most, 1 + target.value}, figure)
                                : verdict({Target::Kind::at_least, 1 - target.value}, figure);
    }
    const bool is_met = target.kind == Target::Kind::at_most ? figure.value <= target.value
                                                             : figure.value >= target.value;
    const bool is_close = figure.low < target.value && target.value < figure.high;
    return std::string(is_met ? "met" : "MISSED") + (is_close ? ", within the noise" : "");
}

}  // namespace

Figure mean_ratio(const std::vector<double>& ratios) {
    results::GeometricMean mean;
    for (const double ratio : ratios) mean.add(ratio);
    return {*mean.value(), mean.interval()->low, mean.interval()->high};
}

Table table_of(const std::vector<Line>& lines) {
    Table table{.columns = {{"What"},
                            {"Tree"},
                            {"Figure", Align::right},
                            {"95% interval", Align::right},
                            {"Target"},
                            {"Verdict"}}};
    for (const Line& line : lines) {
        const Figure figure = line.figure();
        table.rows.push_back({line.what, line.tree, fmt::format("{:.3f}", figure.value),
                              figure.low < figure.high
                                  ? fmt::format("{:.3f} to {:.3f}", figure.low, figure.high)
                                  : "",
                              describe(line.target), verdict(line.target, figure)});
    }
    return table;
}

}  // namespace coppice::yardsticks
