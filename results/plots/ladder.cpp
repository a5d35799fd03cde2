// Time and nodes for each strategy, side by side.
#include <coppice/results/plots/kinds.hpp>
#include <coppice/results/plots/scale.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

struct LadderRow {
    std::string name;
    Style style;
    const Series* series;
};

void draw_panel(Figure& figure, const std::vector<LadderRow>& rows, const Metric& metric) {
    Layers layers(figure);
    std::vector<double> extent;
    double y = 0;
    for (const LadderRow& row : rows) {
        --y;
        const GeometricMean mean = mean_of(*row.series, metric);
        if (!mean.value()) continue;
        const double value = *mean.value();
        const Interval range = mean.interval().value_or(Interval{value, value});
        // An interval from two or three values can be absurdly wide; it may run off the panel.
        extent.push_back(std::max(range.low, value / 10));
        extent.push_back(std::min(range.high, value * 10));
        layers.add({{value, y, range.low, range.high}},
                   "using 1:2:3:4 with xerrorbars " + row.style.options(), row.name);
        if (row.series->count(Outcome::stopped) == 0) continue;
        layers.add({{value, y}},
                   fmt::format("using 1:2:('→') with labels offset 0.8, 0.65 textcolor rgb '{}'",
                               row.style.colour));
    }
    figure.script += settings_of(log_scale(metric, extent), 'x') + layers.command();
}

}  // namespace

Figures ladder_figures(const PlotInput& input) {
    const Point& point = *input.highlights.point;
    std::vector<LadderRow> rows;
    int label_width = 0;
    for (const ShownMethod& shown : input.methods()) {
        const Series* series = point.find(shown.method);
        if (!series) continue;
        const std::size_t solved = series->count(Outcome::solved);
        const std::size_t tried = series->cells.size();
        const std::string name =
            shown.name + (solved < tried ? fmt::format(" ({}/{} solved)", solved, tried) : "");
        label_width = std::max(label_width, text_width(name));
        rows.push_back({name, {shown.style.colour, shown.style.marker}, series});
    }
    if (rows.empty()) return {};

    Figure figure{.caption =
                      "Geometric means with 95% intervals; further left is less. An arrow "
                      "marks a lower bound: some searches were stopped."};
    constexpr int gap = 48;
    const auto count = static_cast<int>(rows.size());
    Box panel{.left = label_width + 24, .top = 44, .width = 300, .height = 32 * count + 8};
    begin(figure, input.title("time and nodes", point.label),
          panel.left + 2 * panel.width + gap + 30, panel.top + panel.height + 60);
    figure.script +=
        fmt::format("set multiplot\nunset key\nunset ytics\nset yrange [{}:-0.35]\n", -count - 0.6);
    for (int i = 0; i < count; ++i) label_row(figure, rows[i].name, -1 - i);
    place(figure, panel);
    draw_panel(figure, rows, time_metric);
    figure.script += "unset label\n";
    panel.left += panel.width + gap;
    place(figure, panel);
    draw_panel(figure, rows, nodes_metric);
    figure.script += "unset multiplot\n";
    return {figure};
}

}  // namespace coppice::results
