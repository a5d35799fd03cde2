// Each instance's cost against the baseline's.
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace coppice::results {

Figures scatter_figures(const PlotInput& input) {
    const Metric& metric = input.metric;
    std::vector<ShownMethod> methods = input.methods();
    if (methods.size() < 2) return {};
    std::stable_partition(methods.begin(), methods.end(), [&](const ShownMethod& shown) {
        return shown.method.strategy == input.results.info.baseline;
    });
    std::vector<double> values;
    bool any_stopped = false;
    for (const ShownMethod& shown : methods) {
        for (const auto& [instance, sample] : input.samples(shown.method)) {
            if (sample.values[metric]) values.push_back(*sample.values[metric]);
            any_stopped |= sample.is_stopped();
        }
    }
    Scale scale = log_scale(metric, values);
    const double edge = scale.high * std::pow(scale.high / scale.low, 0.14);
    if (any_stopped) {
        scale.ticks.push_back({edge, "limit"});
        scale.high = edge * std::pow(edge / scale.low, 0.025);
    }
    const bool is_race = !input.highlights.builds.empty();
    Chart chart{input.title("each instance against the baseline"), scale, scale};
    chart.x.label =
        fmt::format("{} of {}", metric.noun,
                    is_race ? "the build " + input.results.baseline_build.value_or(this_build)
                            : methods[0].name);
    chart.y.label = fmt::format("{} of the other", metric.noun);
    chart.shape = Shape::square_of_points;
    chart.curves.push_back({metric.is_time ? "equal times" : "equal",
                            {},
                            {{scale.low, scale.low}, {scale.high, scale.high}}});

    const auto position = [&](const Sample& sample) {
        return sample.is_stopped() ? edge : sample.values[metric];
    };
    for (std::size_t i = 0; i < methods.size(); ++i) {
        const std::optional<Method> against =
            is_race ? input.in_baseline_build(methods[i].method) : methods[0].method;
        if (!against || against == methods[i].method) continue;
        std::map<std::string, Sample> baseline = input.samples(*against);
        Curve& curve = chart.curves.emplace_back(Curve{methods[i].name, methods[i].style});
        // Points have no dashes to tell the engines of one strategy apart by.
        if (curve.style.dashes > 1) curve.style.marker = marker_after(curve.style.marker, i - 1);
        for (const auto& [instance, sample] : input.samples(methods[i].method)) {
            const std::optional<double> x = position(baseline[instance]);
            if (x && position(sample)) curve.add(*x, *position(sample));
        }
    }
    return {
        draw(chart, fmt::format("One point per instance. Points below the diagonal are {} than the "
                                "baseline. A search that was stopped lies on the edge.",
                                metric.is_time ? "faster" : "better"))};
}

}  // namespace coppice::results
