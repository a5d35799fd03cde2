// A metric against each swept parameter or option.
#include <coppice/base/numbers.hpp>
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace coppice::results {
namespace {

Settings swept_but(const std::string& name, const Point& point) {
    Settings others = point.swept;
    others.erase(name);
    return others;
}

// The points at which the other parameters are as `held`, each with its value of this one.
std::vector<std::pair<double, const Point*>> sweep_of(const CaseResults& results,
                                                      const std::string& name,
                                                      const Settings& held) {
    std::vector<std::pair<double, const Point*>> sweep;
    for (const Point& point : results.points) {
        if (!point.swept.contains(name) || swept_but(name, point) != held) continue;
        if (const auto size = number_in(point.swept.at(name))) sweep.emplace_back(*size, &point);
    }
    std::ranges::sort(sweep);
    return sweep;
}

void add_mean(Curve& curve, double x, const Series* series, const Metric& metric) {
    const GeometricMean mean = series ? mean_of(*series, metric) : GeometricMean();
    if (!mean.value()) return;
    curve.add(x, *mean.value(), mean.interval(), series->count(Outcome::stopped) > 0);
}

Figure draw_means(Chart& chart, const PlotInput& input) {
    chart.y = input.scale_of(input.metric, heights_of(chart.curves, 4));
    return draw(chart,
                "Geometric means with 95% intervals. An arrow marks a lower bound: some searches "
                "were stopped.");
}

// One curve for each combination of the other settings.
std::optional<Figure> option_figure(const PlotInput& input, const std::string& setting) {
    const Point& point = *input.highlights.point;
    const std::string name = setting.substr(option_prefix.size());
    Chart chart{input.title(fmt::format("{} against {}", input.metric.noun, name), point.label)};
    std::vector<double> values;
    for (const Peers& peers : peers_along(for_overview({name, {setting}}), point)) {
        if (peers.size() < 2) continue;
        const Method held = peers.front()->method.without(setting);
        Curve curve{describe(held), style_at(chart.curves.size())};
        for (const Series* series : peers) {
            const std::optional<double> value = number_in(series->method.settings.at(setting));
            if (!value) return std::nullopt;
            values.push_back(*value);
            add_mean(curve, *value, series, input.metric);
        }
        chart.curves.push_back(std::move(curve));
    }
    if (values.empty()) return std::nullopt;
    chart.x = scale_through(name, values);
    Figure figure = draw_means(chart, input);
    figure.variant = name;
    return figure;
}

std::set<std::string> options_at(const Point& point) {
    std::set<std::string> settings;
    for (const Series& series : point.series) {
        for (const auto& [setting, value] : series.method.settings) {
            if (setting.starts_with(option_prefix)) settings.insert(setting);
        }
    }
    return settings;
}

}  // namespace

Figures growth_figures(const PlotInput& input) {
    Figures figures;
    for (const std::string& name : input.results.info.swept) {
        const Settings held = swept_but(name, *input.highlights.point);
        const auto sweep = sweep_of(input.results, name, held);
        if (sweep.size() < 2) continue;
        std::vector<double> sizes(sweep.size());
        std::ranges::transform(sweep, sizes.begin(), [](const auto& step) { return step.first; });
        Chart chart{input.title(fmt::format("{} against {}", input.metric.noun, name),
                                describe_settings(held)),
                    scale_through(name, sizes)};
        for (const ShownMethod& shown : input.methods()) {
            Curve& curve = chart.curves.emplace_back(Curve{shown.name, shown.style});
            for (const auto& [size, point] : sweep)
                add_mean(curve, size, point->find(shown.method), input.metric);
        }
        figures.push_back(draw_means(chart, input));
        if (input.results.info.swept.size() > 1) figures.back().variant = name;
    }
    for (const std::string& setting : options_at(*input.highlights.point)) {
        if (std::optional<Figure> figure = option_figure(input, setting))
            figures.push_back(*figure);
    }
    return figures;
}

}  // namespace coppice::results
