// How many instances were solved within each time.
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

Values staircase(std::vector<double> times, const Scale& x) {
    std::ranges::sort(times);
    const std::size_t stride = times.size() / 400 + 1;
    Values corners{{x.low / 1.01, 0}};  // off the panel, where it gets no marker
    for (std::size_t i = 0; i < times.size(); ++i) {
        if (i % stride != 0 && i + 1 != times.size()) continue;
        corners.push_back({times[i], corners.back()[1]});
        corners.push_back({times[i], static_cast<double>(i + 1)});
    }
    corners.push_back({x.high * 1.01, corners.back()[1]});
    return corners;
}

}  // namespace

Figures cactus_figures(const PlotInput& input) {
    const std::vector<ShownMethod> methods = input.methods();
    std::vector<std::vector<double>> solved(methods.size());
    std::vector<double> all;
    for (std::size_t i = 0; i < methods.size(); ++i) {
        for (const auto& [instance, sample] : input.samples(methods[i].method)) {
            const std::optional<double> time = sample.values[time_metric];
            if (time) all.push_back(*time);
            if (time && !sample.is_stopped()) solved[i].push_back(*time);
        }
    }
    const auto instances = static_cast<double>(input.results.instances);
    Chart chart{input.title("instances solved within a given time"), log_scale(time_metric, all),
                scale_from_zero(fmt::format("instances solved, of {}", instances), instances,
                                spell_number, 1)};
    chart.shape = Shape::staircases;
    chart.y.low = -0.04 * instances;  // so that "none solved" does not hide on the axis
    for (std::size_t i = 0; i < methods.size(); ++i) {
        chart.curves.push_back({methods[i].name, methods[i].style, staircase(solved[i], chart.x)});
    }
    return {draw(chart,
                 "Further left and higher is better. A curve that ends below the top left "
                 "instances unsolved.")};
}

}  // namespace coppice::results
