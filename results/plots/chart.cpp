#include <coppice/results/plots/chart.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace coppice::results {
namespace {

constexpr int key_line_height = 19;
constexpr int key_sample_width = 76;

// Markers on every point of a long curve would hide it.
std::string curve_options(const Curve& curve, Shape shape) {
    if (curve.style.marker == 0) return "with lines " + curve.style.options();
    if (shape == Shape::square_of_points) return "with points " + curve.style.options();
    const std::size_t corners = shape == Shape::staircases ? 2 : 1;  // for each value
    return fmt::format("with linespoints {} pointinterval {}", curve.style.options(),
                       corners * (curve.points.size() / corners / 22 + 1));
}

// A thousand points make the same picture as a hundred thousand, and a far smaller file.
std::string thinning(const Curve& curve, Shape shape) {
    const std::size_t step = curve.points.size() / 1500 + 1;
    return shape != Shape::square_of_points || step == 1 ? "" : fmt::format("every {} ", step);
}

// Curves with intervals are set a few pixels apart, or their bars would hide each other.
std::string x_column(const Chart& chart, const Curve& curve) {
    const auto has_bars = [](const Curve& one) { return !one.ranges.empty(); };
    const auto count = static_cast<double>(std::ranges::count_if(chart.curves, has_bars));
    if (!has_bars(curve) || count < 2) return "1";
    const auto place = static_cast<double>(std::count_if(chart.curves.data(), &curve, has_bars));
    const double share = (place - (count - 1) / 2) * std::min(0.01, 0.08 / count);
    const Scale& x = chart.x;
    return x.logarithmic ? fmt::format("($1 * {:.4f})", std::pow(x.high / x.low, share))
                         : fmt::format("($1 + {:.4g})", (x.high - x.low) * share);
}

}  // namespace

void Curve::add(double x, double y, const std::optional<Interval>& range, bool is_bound) {
    points.push_back({x, y});
    if (range) ranges.push_back({x, range->low, range->high});
    if (is_bound) bounds.push_back({x, y});
}

std::vector<double> heights_of(const std::vector<Curve>& curves, double factor) {
    std::vector<double> heights;
    for (const Curve& curve : curves) {
        for (const auto& point : curve.points) heights.push_back(point[1]);
        for (const auto& range : curve.ranges) {
            const double centre = std::sqrt(range[1] * range[2]);
            heights.push_back(std::max(range[1], centre / factor));
            heights.push_back(std::min(range[2], centre * factor));
        }
    }
    return heights;
}

Curve by_depth(std::string title, const Style& style, const std::vector<std::uint64_t>& counts) {
    Curve curve{std::move(title), style};
    for (std::size_t depth = 0; depth < counts.size(); depth += counts.size() / 1000 + 1) {
        if (counts[depth] > 0)
            curve.add(static_cast<double>(depth), static_cast<double>(counts[depth]));
    }
    return curve;
}

Chart depth_chart(std::string title, std::string counted, std::vector<Curve> curves) {
    double deepest = 0;
    for (const Curve& curve : curves) {
        if (!curve.points.empty()) deepest = std::max(deepest, curve.points.back()[0]);
    }
    Chart chart{std::move(title),
                scale_from_zero("depth (0 is the root)", deepest, spell_number, 1),
                log_scale(nodes_metric, heights_of(curves, 1)), std::move(curves)};
    chart.x.low = -0.03 * chart.x.high;
    chart.y.label = std::move(counted);
    std::erase_if(chart.y.ticks, [](const Tick& tick) { return tick.at < 1; });
    return chart;
}

Figure draw(const Chart& chart, std::string caption) {
    Figure figure{.caption = std::move(caption)};
    Layers layers(figure);
    int key_width = 0;
    std::vector<std::string> titles(chart.curves.size());
    std::ranges::transform(chart.curves, titles.begin(), &Curve::title);
    titles = labels_of(titles);
    for (const Curve& curve : chart.curves) {
        const std::string& title = titles[&curve - chart.curves.data()];
        key_width = std::max(key_width, key_sample_width + text_width(title));

        const std::string x = x_column(chart, curve);
        layers.add(curve.ranges,
                   fmt::format("using {}:2:2:3 with yerrorbars linecolor rgb '{}' pointtype -1", x,
                               curve.style.colour));
        layers.add(curve.bounds,
                   fmt::format("using {}:2:('↑') with labels offset 0.9, 0.7 textcolor rgb '{}'", x,
                               curve.style.colour));
        layers.add(curve.points,
                   fmt::format("{}using {}:2 {}", thinning(curve, chart.shape), x,
                               curve_options(curve, chart.shape)),
                   title);
    }
    const int key_height = key_line_height * static_cast<int>(chart.curves.size() + 1);
    const bool is_square = chart.shape == Shape::square_of_points;
    const int height = std::max(is_square ? 360 : 290, key_height);
    const Box panel{.left = 96, .top = 48, .width = is_square ? height : 420, .height = height};
    const int key_left = panel.left + panel.width + 22;
    begin(figure, chart.title, key_left + key_width, panel.top + height + 60);
    place(figure, panel);
    figure.script += fmt::format(
        "set key at screen {:.4f}, graph 1 left top Left reverse samplen 4 maxcolumns 1\n{}{}{}",
        static_cast<double>(key_left) / figure.width, settings_of(chart.x, 'x'),
        settings_of(chart.y, 'y'), layers.command());
    return figure;
}

}  // namespace coppice::results
