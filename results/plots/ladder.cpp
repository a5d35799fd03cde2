// Speedup, time and nodes for each strategy, side by side.
#include <coppice/base/unicode.hpp>
#include <coppice/results/plots/kinds.hpp>
#include <coppice/results/plots/row_chart.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

struct Rung {
    const Series* series;
    Style style;
};

Panel means_panel(const std::vector<Rung>& rungs, const Metric& metric) {
    std::vector<Mark> marks;
    for (const Rung& rung : rungs) {
        const GeometricMean mean = mean_of(*rung.series, metric);
        if (!mean.value()) continue;
        marks.push_back({static_cast<double>(&rung - rungs.data()), *mean.value(), mean.interval(),
                         has_bounds_for_means(*rung.series) ? Bound::at_least : Bound::exact,
                         rung.style});
    }
    return metric_panel(metric, std::move(marks));
}

// Those that the tables' verdicts rest on. In a race, each method has its own baseline.
Groups groups_of(const std::vector<Rung>& rungs, const Highlights& shown) {
    const bool is_race = !shown.builds.empty();
    Groups groups = is_race                     ? shown.builds
                    : shown.methods_are_engines ? shown.parallel
                                                : shown.ladders;
    std::erase_if(groups, [&](const Group& one) {
        return std::ranges::count(rungs, one.baseline, &Rung::series) == 0;
    });
    if (!is_race && groups.size() > 1) groups.resize(1);
    return groups;
}

std::vector<Mark> paired_speedups(const std::vector<Rung>& rungs, const Groups& groups) {
    std::vector<Mark> marks;
    const auto add = [&](const Series* series, Mark mark) {
        const auto rung = std::ranges::find(rungs, series, &Rung::series);
        if (rung == rungs.end()) return;
        mark.row = static_cast<double>(rung - rungs.begin());
        mark.style = rung->style;
        marks.push_back(mark);
    };
    for (const Group& group : groups) {
        add(group.baseline, {.value = 1});
        for (const Comparison& one : group.comparisons) {
            if (one.speedup) add(one.candidate, {0, *one.speedup, one.interval, one.bound});
        }
    }
    return marks;
}

}  // namespace

Figures ladder_figures(const PlotInput& input) {
    const Point& point = *input.highlights.point;
    const Metric& metric = input.metric;
    const std::string also = metric == nodes_metric ? "" : fmt::format(", {}", metric.noun);
    RowChart chart{input.title(metric.ratio_name() + also + " and nodes", point.label)};
    std::vector<Rung> rungs;
    for (const ShownMethod& shown : input.methods()) {
        const Series* series = point.find(shown.method);
        if (!series) continue;
        const std::size_t solved = count_solved(runs_of(*series));
        const std::size_t tried = runs_of(*series).size();
        chart.rows.push_back(shown.name +
                             (solved < tried ? fmt::format(" ({}/{} solved)", solved, tried) : ""));
        rungs.push_back({series, {shown.style.colour, shown.style.marker}});
    }
    if (rungs.empty()) return {};
    chart.panels = {means_panel(rungs, metric)};
    if (metric == time_metric) chart.panels.front().scale.limit = input.results.info.time_limit;
    if (metric != nodes_metric) chart.panels.push_back(means_panel(rungs, nodes_metric));
    const Groups groups = groups_of(rungs, input.highlights);
    const std::vector<Mark> speedups = paired_speedups(rungs, groups);
    if (speedups.size() > 1) {
        const Method& baseline = groups.front().baseline->method;
        const std::string name =
            input.highlights.builds.empty() ? describe(baseline) : baseline.build();
        chart.panels.insert(
            chart.panels.begin(),
            ratio_panel(metric.ratio_name() + " over " + shortened(name, 20), speedups));
    }
    return {draw(chart,
                 "Geometric means with 95% intervals. The intervals of the " + metric.ratio_name() +
                     "s are paired, and the verdicts are based on them; the others also include "
                     "the variation between instances. An arrow marks a bound: some searches were "
                     "stopped.")};
}

}  // namespace coppice::results
