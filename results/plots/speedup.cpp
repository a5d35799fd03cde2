// Speedup against workers.
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace coppice::results {
namespace {

// One curve for each engine of the group's strategy.
void add_speedup_curves(std::vector<Curve>& curves, const Group& group, const PlotInput& input) {
    std::vector<std::vector<Comparison>> by_engine;
    std::string last;
    for (const Comparison& comparison : group.comparisons) {
        if (!comparison.speedup) continue;
        const std::string engine = describe_engine(comparison.candidate->method);
        if (std::exchange(last, engine) != engine) by_engine.emplace_back();
        by_engine.back().push_back(comparison);
    }
    const Method& base = group.baseline->method;
    const auto has_settings = [](const Group& one) {
        return one.strategy() != one.baseline->method.strategy;
    };
    const bool needs_name = input.results.info.strategies.size() > 1 ||
                            std::ranges::any_of(input.highlights.parallel, has_settings);
    for (const std::vector<Comparison>& comparisons : by_engine) {
        const Method& first = comparisons.front().candidate->method;
        const bool hit_limits = std::ranges::any_of(comparisons, [](const Comparison& one) {
            return one.bound == Bound::at_most || one.bound == Bound::mixed;
        });
        Standing standing = group.baseline->standing;
        for (const Comparison& one : comparisons)
            standing = std::max(standing, one.candidate->standing);
        Curve curve{(needs_name ? group.strategy() + ", " : "") + describe_engine(first) +
                        (hit_limits ? " (hit limits)" : "") + mark_of(standing),
                    input.style(base)};
        curve.style.dashes = std::ranges::count_if(curves, [&](const Curve& other) {
            return other.style.colour == curve.style.colour &&
                   other.style.marker == curve.style.marker;
        });
        if (first.workers() > base.workers()) curve.add(base.workers(), 1);
        for (const Comparison& one : comparisons) {
            curve.add(one.candidate->method.workers(), *one.speedup, one.interval,
                      one.bound == Bound::at_least);
        }
        curves.push_back(std::move(curve));
    }
}

}  // namespace

Figures speedup_figures(const PlotInput& input) {
    std::vector<Curve> curves;
    int base_workers = 0;
    for (const Group& group : input.highlights.parallel) {
        const Method& base = group.baseline->method;
        if (group.point != input.highlights.point) continue;
        if (base_workers == 0) base_workers = base.workers();
        if (base.workers() != base_workers) continue;  // it would need an ideal line of its own
        add_speedup_curves(curves, group, input);
    }
    if (curves.empty()) return {};

    std::vector<double> workers{static_cast<double>(base_workers)};
    for (const Curve& curve : curves) {
        for (const auto& at : curve.points) workers.push_back(at[0]);
    }
    const double most = std::ranges::max(workers);
    std::ranges::stable_sort(curves, std::greater(),
                             [](const Curve& c) { return c.points.back()[1]; });
    // At best, threads divide the time, and add nothing to any other cost.
    const bool is_usual = input.metric == time_metric;
    curves.insert(curves.begin(),
                  {"ideal", {}, {{workers[0], 1}, {most, is_usual ? most / workers[0] : 1}}});
    const std::string label =
        is_usual ? "speedup"
                 : fmt::format("{} in {}", input.metric.ratio_name(), input.metric.noun);

    Chart chart{input.title("parallel " + label, input.highlights.point->label),
                scale_through("workers (threads × ranks)", workers)};
    const std::vector<double> heights = heights_of(curves, 1.5);
    chart.y = chart.x.logarithmic ? log_scale(label, heights, spell_ratio)
                                  : scale_from_zero(label, std::ranges::max(heights), spell_ratio);
    chart.curves = std::move(curves);
    return {draw(chart,
                 "Each strategy against its own sequential search (or, without one, its search "
                 "with the fewest workers), with 95% intervals. An arrow marks a lower bound.")};
}

}  // namespace coppice::results
