#include <coppice/results/plots/row_chart.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace coppice::results {
namespace {

Interval range_of(const Mark& mark) {
    return mark.interval.value_or(Interval{mark.value, mark.value});
}

// An interval from two or three values can be absurdly wide; it may run off the panel.
std::vector<double> extent_of(const std::vector<Mark>& marks) {
    std::vector<double> extent;
    for (const Mark& mark : marks) {
        extent.push_back(std::max(range_of(mark).low, mark.value / 10));
        extent.push_back(std::min(range_of(mark).high, mark.value * 10));
    }
    return extent;
}

void draw_panel(Figure& figure, const Panel& panel, const std::vector<std::string>& labels,
                int width) {
    const auto rows = static_cast<double>(labels.size());
    Layers layers(figure);
    if (panel.has_line_at_one) {
        layers.add({{1, 0}, {1, -rows - 1}}, "using 1:2 with lines " + Style().options());
    }
    std::set<std::string> titled;
    for (const Mark& mark : panel.marks) {
        const double y = -1 - mark.row;
        // Without a key, a title shows only in the data file.
        const std::string& title = mark.title.empty() ? labels[std::lround(mark.row)] : mark.title;
        layers.add({{mark.value, y, range_of(mark).low, range_of(mark).high}},
                   "using 1:2:3:4 with xerrorbars " + mark.style.options(),
                   titled.insert(title).second ? title : "");
        if (mark.bound == Bound::exact) continue;
        constexpr std::array arrows{"", "→", "←", "↔"};
        layers.add({{mark.value, y}},
                   fmt::format("using 1:2:('{}') with labels offset 0.8, 0.65 textcolor rgb '{}'",
                               arrows[static_cast<int>(mark.bound)], mark.style.colour));
    }
    figure.script += settings_of(thinned(panel.scale, width), 'x') + layers.command();
}

}  // namespace

Panel metric_panel(const Metric& metric, std::vector<Mark> marks) {
    return {log_scale(metric, extent_of(marks)), std::move(marks)};
}

Panel ratio_panel(std::string label, std::vector<Mark> marks) {
    std::vector<double> extent = extent_of(marks);
    extent.push_back(1);
    return {log_scale(std::move(label), extent, spell_ratio), std::move(marks), true};
}

std::string gain_label(const Metric& metric) {
    return metric == time_metric ? "times as fast" : fmt::format("times lower in {}", metric.noun);
}

Figure draw(const RowChart& chart, std::string caption) {
    constexpr int gap = 48;
    const std::vector<std::string>& labels = chart.rows;
    const auto rows = static_cast<int>(labels.size());
    const int panels = chart.frame.fits_column ? 1 : static_cast<int>(chart.panels.size());
    const bool has_key = std::ranges::any_of(chart.panels.front().marks,
                                             [](const Mark& mark) { return !mark.title.empty(); });
    int label_width = 0;
    for (const std::string& label : labels) label_width = std::max(label_width, text_width(label));

    Figure figure{.caption = std::move(caption)};
    const int room_in_column = std::max(column_width - label_width - 54, 140);
    Box box{.left = label_width + 24,
            .top = 16 + chart.frame.headroom(),
            .width = chart.frame.fits_column ? room_in_column : 200 + 220 / panels,
            .height =
                (chart.frame.fits_column ? 3 * chart.row_height / 4 : chart.row_height) * rows + 8};
    // The key may take two lines in a narrow panel.
    const int key_top = box.top + box.height + 60;
    const int height = key_top + (has_key ? 46 : 0);
    begin(figure, chart.frame, box.left + panels * (box.width + gap) - gap + 30, height);
    const std::string key = fmt::format(
        "set key at graph 0.5, screen {:.4f} center top horizontal Left reverse samplen 2",
        1 - static_cast<double>(key_top) / height);
    figure.script += fmt::format("set multiplot\n{}\nunset ytics\nset yrange [{}:-0.35]\n",
                                 has_key ? key : "unset key", -rows - 0.6);
    for (int row = 0; row < rows; ++row) label_row(figure, labels[row], -1 - row);
    for (const Panel& panel : std::span(chart.panels).first(panels)) {
        place(figure, box);
        draw_panel(figure, panel, labels, box.width);
        figure.script += "unset label\nunset arrow\nunset key\n";
        box.left += box.width + gap;
    }
    figure.script += "unset multiplot\n";
    return figure;
}

}  // namespace coppice::results
