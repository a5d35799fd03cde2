// Time and nodes for each strategy, side by side.
#include <coppice/results/plots/kinds.hpp>
#include <coppice/results/plots/row_chart.hpp>

#include <fmt/format.h>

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
                         rung.series->count(Outcome::stopped) > 0 ? Bound::at_least : Bound::exact,
                         rung.style});
    }
    return metric_panel(metric, std::move(marks));
}

}  // namespace

Figures ladder_figures(const PlotInput& input) {
    const Point& point = *input.highlights.point;
    RowChart chart{input.title("time and nodes", point.label)};
    std::vector<Rung> rungs;
    for (const ShownMethod& shown : input.methods()) {
        const Series* series = point.find(shown.method);
        if (!series) continue;
        const std::size_t solved = series->count(Outcome::solved);
        const std::size_t tried = series->cells.size();
        chart.rows.push_back(shown.name +
                             (solved < tried ? fmt::format(" ({}/{} solved)", solved, tried) : ""));
        rungs.push_back({series, {shown.style.colour, shown.style.marker}});
    }
    if (rungs.empty()) return {};
    chart.panels = {means_panel(rungs, time_metric), means_panel(rungs, nodes_metric)};
    return {draw(chart,
                 "Geometric means with 95% intervals; further left is less. An arrow marks a lower "
                 "bound: some searches were stopped.")};
}

}  // namespace coppice::results
