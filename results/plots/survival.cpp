// The share of runs that are still unfinished. On log axes, a heavy tail is a straight line.
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

struct End {
    double value;
    bool is_stop;

    // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm of clang-tidy 14
    auto operator<=>(const End&) const = default;
};

// In rising order, over every point of a sweep.
std::vector<End> ends_of(const PlotInput& input, const Method& method) {
    std::vector<End> ends;
    for (const Point& point : input.results.points) {
        const Series* series = point.find(method);
        if (series == nullptr) continue;
        for (const Sample* run : runs_of(*series)) {
            if (const auto value = run->values[input.metric])
                ends.push_back({*value, run->is_stopped()});
        }
    }
    std::sort(ends.begin(), ends.end());
    return ends;
}

// Kaplan and Meier's estimate, in which a stopped run counts only up to its stop. A share of 0 is
// drawn below the panel.
Values survival_of(const std::vector<End>& ends, const Chart& chart) {
    Values corners{{chart.x.low / 1.01, 1}};
    double share = 1;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        if (ends[i].is_stop) continue;
        share *= 1 - 1.0 / static_cast<double>(ends.size() - i);
        // Steps too small to see are joined.
        if (share > 0.995 * corners.back()[1]) continue;
        corners.push_back({ends[i].value, corners.back()[1]});
        corners.push_back({ends[i].value, std::max(share, chart.y.low / 1.01)});
    }
    if (share > 0) corners.push_back({ends.back().value, corners.back()[1]});
    return corners;
}

}  // namespace

Figures survival_figures(const PlotInput& input) {
    const std::vector<ShownMethod> methods = input.methods();
    std::vector<std::vector<End>> ends;
    std::vector<double> values;
    std::size_t most_runs = 0;
    for (const ShownMethod& shown : methods) {
        for (const End& end : ends.emplace_back(ends_of(input, shown.method)))
            values.push_back(end.value);
        most_runs = std::max(most_runs, ends.back().size());
    }
    if (most_runs < fewest_runs_for_a_tail) return {};
    Chart chart{input.title("runs still unfinished"), input.scale_of(input.metric, values),
                log_scale("share of runs unfinished", {1.0 / static_cast<double>(most_runs), 1},
                          spell_number)};
    chart.shape = Shape::staircases;
    for (std::size_t i = 0; i < methods.size(); ++i) {
        if (ends[i].empty()) continue;
        chart.curves.push_back({methods[i].name, methods[i].style, survival_of(ends[i], chart)});
    }
    return {draw(chart,
                 "Further left and lower is better, and a straight slope is a heavy tail. A curve "
                 "that ends in the air has runs that were stopped at a limit.")};
}

}  // namespace coppice::results
