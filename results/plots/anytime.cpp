// How the best solution so far improves with time.
#include <coppice/results/analysis/quality.hpp>
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <algorithm>
#include <cmath>

namespace coppice::results {
namespace {

struct Trace {
    ShownMethod shown;
    std::map<std::string, const Cell*> cells;  // those that have improvements
};

std::vector<Trace> traces_of(const PlotInput& input) {
    std::vector<Trace> traces;
    for (const ShownMethod& shown : input.methods()) {
        Trace trace{shown, input.cells(shown.method)};
        std::erase_if(trace.cells,
                      [](const auto& cell) { return cell.second->improvements.empty(); });
        if (!trace.cells.empty()) traces.push_back(std::move(trace));
    }
    return traces;
}

double end_of(const Cell& cell) {
    return std::max(cell.overall.values[time_metric].value_or(0), cell.improvements.back().seconds);
}

// The one on which the methods together took longest to reach their best.
std::string slowest_instance(const std::vector<Trace>& traces) {
    std::map<std::string, double> sums;
    for (const Trace& trace : traces) {
        for (const auto& [instance, cell] : trace.cells) sums[instance] += *cell->seconds_to_best();
    }
    return std::ranges::max_element(sums, {}, [](const auto& sum) { return sum.second; })->first;
}

void step_to(Curve& curve, double x, double y) {
    if (!curve.points.empty()) curve.add(x, curve.points.back()[1]);
    curve.add(x, y);
}

Figure objective_figure(const PlotInput& input, const std::vector<Trace>& traces) {
    const std::string instance = slowest_instance(traces);
    const InstanceFacts& facts = input.results.facts.at(instance);
    Chart chart{input.title("best solution so far", facts.label)};
    std::vector<double> times;
    for (const Trace& trace : traces) {
        if (!trace.cells.contains(instance)) continue;
        const Cell& cell = *trace.cells.at(instance);
        Curve& curve = chart.curves.emplace_back(Curve{trace.shown.name, trace.shown.style});
        for (const Improvement& one : cell.improvements) {
            step_to(curve, one.seconds, static_cast<double>(one.objective.value));
        }
        curve.add(end_of(cell), curve.points.back()[1]);
        times.insert(times.end(), {cell.improvements.front().seconds, end_of(cell)});
    }
    chart.x = input.scale_of(time_metric, times);
    chart.x.label = "time since the search began";
    const auto best = static_cast<double>(facts.best_known->value);
    chart.curves.insert(chart.curves.begin(),
                        {"best known", {.dashes = 1}, {{chart.x.low, best}, {chart.x.high, best}}});
    chart.y = scale_around("objective", heights_of(chart.curves, 1), !facts.best_known->is_real);
    chart.shape = Shape::staircases;
    return draw(chart,
                "On the instance that took longest. A curve ends where its search finished or was "
                "stopped.");
}

// A curve begins when its method has a solution to every instance.
Figure gap_figure(const PlotInput& input, const std::vector<Trace>& traces) {
    constexpr int steps = 100;
    std::vector<double> times;
    for (const Trace& trace : traces) {
        double start = 0;
        for (const auto& [instance, cell] : trace.cells) {
            start = std::max(start, cell->improvements.front().seconds);
            times.push_back(end_of(*cell));
        }
        times.push_back(start);
    }
    Chart chart{input.title("mean gap to the best known"), input.scale_of(time_metric, times)};
    chart.x.label = "time since the search began";
    const auto [first, last] = std::ranges::minmax(times);
    for (const Trace& trace : traces) {
        Curve& curve = chart.curves.emplace_back(Curve{trace.shown.name, trace.shown.style});
        for (int step = 0; step <= steps; ++step) {
            const double time = first * std::pow(last / first, double(step) / steps) * 1.000001;
            double sum = 0;
            for (const auto& [instance, cell] : trace.cells) {
                const auto later =
                    std::ranges::upper_bound(cell->improvements, time, {}, &Improvement::seconds);
                sum += later == cell->improvements.begin()
                           ? NAN
                           : gap_between(later[-1].objective,
                                         *input.results.facts.at(instance).best_known);
            }
            if (!std::isnan(sum)) curve.add(time, 100 * sum / std::ssize(trace.cells));
        }
    }
    std::vector<double> gaps = heights_of(chart.curves, 1);
    gaps.push_back(1);
    chart.y = scale_from_zero("mean gap, in percent", std::ranges::max(gaps), spell_number);
    chart.y.low = -0.04 * chart.y.high;
    Figure figure = draw(
        chart,
        "Lower is better. Each curve averages the instances on which its method found a solution.");
    figure.variant = "gap";
    return figure;
}

}  // namespace

Figures anytime_figures(const PlotInput& input) {
    const std::vector<Trace> traces = traces_of(input);
    if (traces.empty()) return {};
    Figures figures{objective_figure(input, traces)};
    if (input.results.instances > 1) figures.push_back(gap_figure(input, traces));
    return figures;
}

}  // namespace coppice::results
