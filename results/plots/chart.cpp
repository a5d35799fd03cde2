#include <coppice/results/plots/chart.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace coppice::results {
namespace {

constexpr int key_line_height = 19;
constexpr int key_sample_width = 76;
constexpr int strip_height = 80;
constexpr int strip_gap = 18;

int room_for_strip(const Chart& chart) {
    return chart.strip.empty() ? 0 : strip_gap + strip_height;
}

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

// The usual one has room for the axis's label and for short numbers.
int left_margin(const Chart& chart, int usual) {
    for (const Tick& tick : chart.y.ticks) usual = std::max(usual, text_width(tick.text) + 30);
    return usual;
}

// These size the figure, place its panel and its key, and give the panel.
Box lay_out_wide(Figure& figure, const Chart& chart, int key_width) {
    const int key_height = key_line_height * static_cast<int>(chart.curves.size() + 1);
    const bool is_square = chart.shape == Shape::square_of_points;
    const int height = std::max(is_square ? 360 : 290, key_height);
    const Box panel{left_margin(chart, 96), 16 + chart.frame.headroom(), is_square ? height : 420,
                    height};
    const int key_left = panel.left + panel.width + 22;
    begin(figure, chart.frame, key_left + key_sample_width + key_width,
          panel.top + height + room_for_strip(chart) + 60);
    place(figure, panel);
    figure.script += fmt::format(
        "set key at screen {:.4f}, graph 1 left top Left reverse samplen 4 maxcolumns 1\n",
        static_cast<double>(key_left) / figure.width);
    return panel;
}

Box lay_out_in_column(Figure& figure, const Chart& chart, int key_width) {
    const int columns = std::max(1, column_width / (key_width + 46));
    const int lines = (static_cast<int>(chart.curves.size()) + columns - 1) / columns;
    const int left = left_margin(chart, 72);
    const int width = column_width - left - 14;
    const Box panel{left, 18, width, chart.shape == Shape::square_of_points ? width : 170};
    const int key_top = panel.top + panel.height + room_for_strip(chart) + 50;
    begin(figure, chart.frame, std::max(column_width, key_width + 46),
          key_top + key_line_height * lines + 4);
    place(figure, panel);
    figure.script += fmt::format(
        "set key at screen 0.5, screen {:.4f} center top Left reverse samplen 2 vertical maxrows "
        "{}\n"
        "set xlabel offset 0, 0.4; set ylabel offset 0.8, 0\n",
        1 - static_cast<double>(key_top) / figure.height, lines);
    return panel;
}

Scale unlabelled(Scale scale) {
    scale.label.clear();
    for (Tick& tick : scale.ticks) tick.text.clear();
    return scale;
}

void draw_strip(Figure& figure, const Chart& chart, const Scale& x, const Box& above) {
    figure.script += "unset key; unset label; unset arrow\n";
    place(figure, {above.left, above.top + above.height + strip_gap, above.width, strip_height});
    Layers layers(figure);
    for (const Curve& curve : chart.strip) {
        layers.add(curve.points, "using 1:2 " + curve_options(curve, Shape::lines));
    }
    figure.script += settings_of(x, 'x') + settings_of(chart.strip_y, 'y') + layers.command();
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
        for (const auto& point : curve.upper) heights.push_back(point[1]);
        for (const auto& range : curve.ranges) {
            const double centre = std::sqrt(range[1] * range[2]);
            heights.push_back(std::max(range[1], centre / factor));
            heights.push_back(std::min(range[2], centre * factor));
        }
    }
    return heights;
}

Values staircase(std::vector<double> values, const Scale& x, double step) {
    std::ranges::sort(values);
    const std::size_t stride = values.size() / 400 + 1;
    Values corners{{x.low / 1.01, 0}};  // off the panel, where it gets no marker
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i % stride != 0 && i + 1 != values.size()) continue;
        corners.push_back({values[i], corners.back()[1]});
        corners.push_back({values[i], step * static_cast<double>(i + 1)});
    }
    corners.push_back({x.high * 1.01, corners.back()[1]});
    return corners;
}

Curve by_depth(std::string title, const Style& style, const std::vector<std::uint64_t>& counts) {
    Curve curve{std::move(title), style};
    for (std::size_t depth = 0; depth < counts.size(); depth += counts.size() / 1000 + 1) {
        if (counts[depth] > 0)
            curve.add(static_cast<double>(depth), static_cast<double>(counts[depth]));
    }
    return curve;
}

Chart depth_chart(Frame frame, std::string counted, std::vector<Curve> curves) {
    double deepest = 0;
    for (const Curve& curve : curves) {
        if (!curve.points.empty()) deepest = std::max(deepest, curve.points.back()[0]);
    }
    Chart chart{std::move(frame),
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
        key_width = std::max(key_width, text_width(title));

        const std::string x = x_column(chart, curve);
        layers.add(curve.ranges,
                   fmt::format("using {}:2:2:3 with yerrorbars linecolor rgb '{}' pointtype -1", x,
                               curve.style.colour));
        layers.add(curve.upper,
                   "using 1:2 with lines " + Style{curve.style.colour, 0, 1}.options());
        layers.add(curve.bounds,
                   fmt::format("using {}:2:('↑') with labels offset 0.9, 0.7 textcolor rgb '{}'", x,
                               curve.style.colour));
        layers.add(curve.points,
                   fmt::format("{}using {}:2 {}", thinning(curve, chart.shape), x,
                               curve_options(curve, chart.shape)),
                   title);
    }
    const Box panel =
        (chart.frame.fits_column ? lay_out_in_column : lay_out_wide)(figure, chart, key_width);
    const Scale x = thinned(chart.x, panel.width);
    if (chart.strip.empty()) {
        figure.script += settings_of(x, 'x') + settings_of(chart.y, 'y') + layers.command();
        return figure;
    }
    figure.script += "set multiplot\n" + settings_of(unlabelled(x), 'x') +
                     settings_of(chart.y, 'y') + layers.command();
    draw_strip(figure, chart, x, panel);
    figure.script += "unset multiplot\n";
    return figure;
}

}  // namespace coppice::results
