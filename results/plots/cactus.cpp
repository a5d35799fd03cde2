// How many instances were solved within each time, or each value of another metric.
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
Figures cactus_figures(const PlotInput& input) {
    const std::vector<ShownMethod> methods = input.methods();
    std::vector<std::vector<double>> solved(methods.size());
    std::vector<double> all;
    for (std::size_t i = 0; i < methods.size(); ++i) {
        for (const auto& [instance, sample] : input.samples(methods[i].method)) {
            const std::optional<double> value = sample.values[input.metric];
            if (value) all.push_back(*value);
            if (value && !sample.is_stopped()) solved[i].push_back(*value);
        }
    }
    const auto instances = static_cast<double>(input.results.instances);
    const std::string within = input.metric.is_time ? std::string(input.metric.noun)
                                                    : fmt::format("cost in {}", input.metric.noun);
    Chart chart{input.title("instances solved within a given " + within),
                input.scale_of(input.metric, all),
                scale_from_zero(fmt::format("instances solved, of {}", instances), instances,
                                spell_number, 1)};
    chart.shape = Shape::staircases;
    chart.y.low = -0.04 * instances;  // so that "none solved" does not hide on the axis
    for (std::size_t i = 0; i < methods.size(); ++i) {
        chart.curves.push_back({methods[i].name, methods[i].style, staircase(solved[i], chart.x)});
    }
    return {draw(chart,
                 "Further left and higher is better. If a curve ends below the top, that method "
                 "did not solve every instance.")};
}

}  // namespace coppice::results
