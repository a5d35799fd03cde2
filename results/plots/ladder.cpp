#include <coppice/results/plots/kinds.hpp>
#include <coppice/results/tables/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

struct Rung {
    std::string name;
    Style style;
    Summary summary;
};

Scale scale_of(const std::vector<Rung>& rungs, GeometricMean Summary::*measure, std::string label,
               Spelling spell) {
    std::vector<double> values;
    for (const Rung& rung : rungs) {
        const GeometricMean& mean = rung.summary.*measure;
        if (!mean.value()) continue;
        // An interval from two or three values can be absurdly wide; it may run off the panel.
        const Interval range = mean.interval().value_or(Interval{*mean.value(), *mean.value()});
        values.push_back(std::max(range.low, *mean.value() / 10));
        values.push_back(std::min(range.high, *mean.value() * 10));
    }
    return log_scale(std::move(label), values, spell);
}

void draw_panel(Figure& figure, const std::vector<Rung>& rungs, GeometricMean Summary::*measure,
                const Scale& scale) {
    Layers layers(figure);
    double row = 0;
    for (const Rung& rung : rungs) {
        --row;
        const GeometricMean& mean = rung.summary.*measure;
        if (!mean.value()) continue;
        const double value = *mean.value();
        const Interval range = mean.interval().value_or(Interval{value, value});
        layers.add({{value, row, range.low, range.high}},
                   "using 1:2:3:4 with xerrorbars " + rung.style.options(), rung.name);
        if (rung.summary.stopped == 0) continue;
        layers.add({{value, row}},
                   fmt::format("using 1:2:('→') with labels offset 0.8, 0.65 textcolor rgb '{}'",
                               rung.style.colour));
    }
    figure.script += settings_of(scale, 'x') + layers.command();
}

}  // namespace

Figures ladder_figures(const Subject& subject) {
    const Point& point = showcase_of(subject.study);
    std::vector<Rung> rungs;
    int label_width = 0;
    for (const Contender& contender : contenders_of(subject)) {
        const Series* series = series_at(point, contender.method);
        if (!series) continue;
        const Summary summary = summarise(*series);
        std::string name = shortened(contender.name, longest_label);
        if (summary.solved < series->cells.size()) {
            name += fmt::format(" ({}/{} solved)", summary.solved, series->cells.size());
        }
        label_width = std::max(label_width, text_width(name));
        rungs.push_back({name, {contender.style.colour, contender.style.marker}, summary});
    }
    if (rungs.empty()) return {};

    Figure figure{.caption =
                      "Geometric means with 95% intervals; further left is less. An arrow "
                      "marks a lower bound: some searches were stopped."};
    constexpr int gap = 48;
    const auto count = static_cast<int>(rungs.size());
    Box panel{.left = label_width + 24, .top = 44, .width = 300, .height = 32 * count + 8};
    begin(figure, subject.title("time and nodes", point.label),
          panel.left + 2 * panel.width + gap + 30, panel.top + panel.height + 60);
    figure.script +=
        fmt::format("set multiplot\nunset key\nunset ytics\nset yrange [{}:-0.35]\n", -count - 0.6);
    for (int i = 0; i < count; ++i) label_row(figure, rungs[i].name, -1 - i);
    place(figure, panel);
    draw_panel(figure, rungs, &Summary::seconds,
               scale_of(rungs, &Summary::seconds, "time for one search", spell_seconds));
    figure.script += "unset label\n";
    panel.left += panel.width + gap;
    place(figure, panel);
    draw_panel(figure, rungs, &Summary::nodes,
               scale_of(rungs, &Summary::nodes, "nodes entered", spell_number));
    figure.script += "unset multiplot\n";
    return {figure};
}

}  // namespace coppice::results
