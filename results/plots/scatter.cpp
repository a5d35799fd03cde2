// Each instance's time against the baseline's.
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <algorithm>
#include <cmath>

namespace coppice::results {

Figures scatter_figures(const PlotInput& input) {
    std::vector<ShownMethod> methods = input.methods();
    if (methods.size() < 2) return {};
    std::stable_partition(methods.begin(), methods.end(), [&](const ShownMethod& shown) {
        return shown.method.strategy == input.results.info.baseline;
    });
    std::vector<double> times;
    bool any_stopped = false;
    for (const ShownMethod& shown : methods) {
        for (const auto& [instance, sample] : input.samples(shown.method)) {
            if (sample.values[time_metric]) times.push_back(*sample.values[time_metric]);
            any_stopped |= sample.is_stopped();
        }
    }
    Scale scale = log_scale(time_metric, times);
    const double edge = scale.high * std::pow(scale.high / scale.low, 0.14);
    if (any_stopped) {
        scale.ticks.push_back({edge, "limit"});
        scale.high = edge * std::pow(edge / scale.low, 0.025);
    }
    Chart chart{input.title("each instance against the baseline"), scale, scale};
    chart.x.label = "time of " + methods[0].name;
    chart.y.label = "time of the other";
    chart.shape = Shape::square_of_points;
    chart.curves.push_back({"equal times", {}, {{scale.low, scale.low}, {scale.high, scale.high}}});

    const auto position = [&](const Sample& sample) {
        return sample.is_stopped() ? edge : sample.values[time_metric];
    };
    std::map<std::string, Sample> baseline = input.samples(methods[0].method);
    for (std::size_t i = 1; i < methods.size(); ++i) {
        Curve& curve = chart.curves.emplace_back(Curve{methods[i].name, methods[i].style});
        // Points have no dashes to tell the engines of one strategy apart by.
        if (curve.style.dashes > 1) curve.style.marker = marker_after(curve.style.marker, i - 1);
        for (const auto& [instance, sample] : input.samples(methods[i].method)) {
            const std::optional<double> x = position(baseline[instance]);
            if (x && position(sample)) curve.add(*x, *position(sample));
        }
    }
    return {draw(chart,
                 "One point an instance. Below the diagonal is faster than the baseline; a "
                 "search that was stopped lies on the edge.")};
}

}  // namespace coppice::results
