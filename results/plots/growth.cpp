// Time against each swept parameter.
#include <coppice/base/numbers.hpp>
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <algorithm>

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

}  // namespace

Figures growth_figures(const PlotInput& input) {
    Figures figures;
    for (const std::string& name : input.results.info.swept) {
        const Settings held = swept_but(name, *input.highlights.point);
        const auto sweep = sweep_of(input.results, name, held);
        if (sweep.size() < 2) continue;
        std::vector<double> sizes(sweep.size());
        std::ranges::transform(sweep, sizes.begin(), [](const auto& step) { return step.first; });
        Chart chart{input.title("time against " + name, describe_settings(held)),
                    scale_through(name, sizes)};
        for (const ShownMethod& shown : input.methods()) {
            Curve& curve = chart.curves.emplace_back(Curve{shown.name, shown.style});
            for (const auto& [size, point] : sweep) {
                const Series* series = point->find(shown.method);
                const GeometricMean mean = series ? mean_of(*series, time_metric) : GeometricMean();
                if (!mean.value()) continue;
                curve.add(size, *mean.value(), mean.interval(),
                          series->count(Outcome::stopped) > 0);
            }
        }
        chart.y = log_scale(time_metric, heights_of(chart.curves, 4));
        figures.push_back(draw(chart,
                               "Geometric means with 95% intervals. An arrow marks a lower "
                               "bound: some searches were stopped."));
        if (input.results.info.swept.size() > 1) figures.back().variant = name;
    }
    return figures;
}

}  // namespace coppice::results
