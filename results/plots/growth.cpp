// A metric against each swept parameter or option.
#include <coppice/base/numbers.hpp>
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

namespace coppice::results {
namespace {

Settings swept_but(const std::string& name, const Point& point) {
    Settings others = point.swept;
    others.erase(name);
    return others;
}

using Sweep = std::vector<std::pair<double, const Point*>>;

// The points at which the other parameters are as `held`, each with its value of this one.
Sweep sweep_of(const CaseResults& results, const std::string& name, const Settings& held) {
    Sweep sweep;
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
    curve.add(x, *mean.value(), mean.interval(), has_bounds_for_means(*series));
}

Figure draw_means(Chart& chart, const PlotInput& input) {
    chart.y = input.scale_of(input.metric, heights_of(chart.curves, 4));
    return draw(chart,
                "Geometric means with 95% intervals. An arrow marks a lower bound: some searches "
                "were stopped.");
}

// By nearest rank. It is only a lower bound if a run up to that rank was stopped.
void add_quantiles(Curve& curve, double x, std::vector<const Sample*> runs, const Metric& metric) {
    std::erase_if(runs, [&](const Sample* run) { return !run->values[metric]; });
    if (runs.empty()) return;
    std::ranges::sort(runs, {}, [&](const Sample* run) { return run->values[metric]; });
    for (const auto& [percent, line] : {std::pair(50, &curve.points), {90, &curve.upper}}) {
        const auto up_to_it = std::span(runs).first((runs.size() * percent + 99) / 100);
        line->push_back({x, *up_to_it.back()->values[metric]});
        if (std::ranges::any_of(up_to_it, &Sample::is_stopped))
            curve.bounds.push_back(line->back());
    }
}

// Of the instances that some method has decided.
std::optional<double> share_with_a_solution(const Point& point) {
    std::map<std::string, bool> has_one;
    for (const Series& series : point.series) {
        if (series.is_disqualified()) continue;
        for (const auto& [instance, cell] : series.cells) {
            for (const Claim& claim : cell.claims) {
                if (claim.is_complete) has_one[instance] = claim.tally.solutions > 0;
            }
        }
    }
    if (has_one.empty()) return std::nullopt;
    return 1.0 * std::ranges::count_if(has_one, [](auto& one) { return one.second; }) /
           has_one.size();
}

// A curve of the key alone, whose point lies off the panel.
void explain(Chart& chart, std::string title, const Style& style) {
    chart.curves.push_back({std::move(title), style, {{2 * std::abs(chart.x.high) + 1, 1}}});
}

// What shows a phase transition. `chart` has its title and its x.
std::optional<Figure> spread_figure(Chart chart, const PlotInput& input, const Sweep& sweep) {
    std::size_t most_runs = 0;
    for (const ShownMethod& shown : input.methods()) {
        Curve& costs = chart.curves.emplace_back(Curve{shown.name, shown.style});
        Curve& solved = chart.strip.emplace_back(Curve{"", shown.style});
        for (const auto& [x, point] : sweep) {
            const Series* series = point->find(shown.method);
            if (series == nullptr) continue;
            const std::vector<const Sample*> runs = runs_of(*series);
            most_runs = std::max(most_runs, runs.size());
            add_quantiles(costs, x, runs, input.metric);
            solved.add(x, 1.0 * count_solved(runs) / runs.size());
        }
    }
    if (most_runs < fewest_runs_for_a_tail) return std::nullopt;
    chart.y = input.scale_of(input.metric, heights_of(chart.curves, 1));
    chart.y.label = fmt::format("median {}", input.metric.noun);
    chart.strip_y = {"solved", false, -0.08, 1.08, {{0, "0"}, {0.5, "0.5"}, {1, "1"}}};
    explain(chart, "90th percentile", {.dashes = 1});

    Curve solvable{"", {.dashes = 3}};
    for (const auto& [x, point] : sweep) {
        if (const auto share = share_with_a_solution(*point)) solvable.add(x, *share);
    }
    if (std::ranges::any_of(solvable.points, [](const auto& point) { return point[1] < 1; })) {
        explain(chart, "share with a solution", solvable.style);
        chart.strip.push_back(std::move(solvable));
    }
    return draw(chart,
                "The median and the 90th percentile of the runs, and below them the share that "
                "finished within the limits. An arrow marks a lower bound.");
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
        const std::optional<Figure> spread = spread_figure(chart, input, sweep);
        for (const ShownMethod& shown : input.methods()) {
            Curve& curve = chart.curves.emplace_back(Curve{shown.name, shown.style});
            for (const auto& [size, point] : sweep)
                add_mean(curve, size, point->find(shown.method), input.metric);
        }
        figures.push_back(draw_means(chart, input));
        const std::string variant = input.results.info.swept.size() > 1 ? name : "";
        figures.back().variant = variant;
        if (spread) figures.emplace_back(*spread).variant = variant + " spread";
    }
    for (const std::string& setting : options_at(*input.highlights.point)) {
        if (std::optional<Figure> figure = option_figure(input, setting))
            figures.push_back(*figure);
    }
    return figures;
}

}  // namespace coppice::results
