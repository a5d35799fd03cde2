#include <coppice/results/plots/overview.hpp>
#include <coppice/results/plots/row_chart.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

constexpr std::size_t most_cases = 60;

// The gains that the case's conclusion names.
std::vector<Mark> gains_of(const CaseAnalysis& one, double row) {
    std::vector<Mark> marks;
    const auto add = [&](const std::optional<Conclusion>& conclusion, const char* title,
                         int style) {
        if (!conclusion || !conclusion->best.speedup) return;
        const Comparison& best = conclusion->best;
        marks.push_back({row, *best.speedup, best.interval, best.bound, style_at(style), title});
    };
    add(one.on_strategies, "strategy", 0);
    add(one.on_parallel, "threads", 1);
    add(one.on_simd, "vectors", 2);
    if (one.shows_builds()) {
        std::vector<Comparison> all;
        for (const Group& group : one.groups)
            all.insert(all.end(), group.comparisons.begin(), group.comparisons.end());
        const Comparison least = std::ranges::min(
            all, {}, [](const Comparison& c) { return std::pair(!c.speedup, c.speedup); });
        add(Conclusion{.best = least}, "build, at its worst", 4);
    }
    if (!one.ablations.empty()) {
        const Effect& whole = deciding_ablation(one.ablations).whole;
        if (whole.factor)
            marks.push_back(
                {row, *whole.factor, whole.interval, whole.bound, style_at(3), "rules"});
    }
    for (std::size_t i = 0; i < marks.size(); ++i)
        marks[i].row += 0.22 * (i - (marks.size() - 1) / 2.0);
    return marks;
}

std::optional<Mark> least_cost_of(const CaseAnalysis& one, const Metric& metric, double row) {
    std::optional<Mark> least;
    if (!one.highlights.point) return least;
    for (const Series& series : one.highlights.point->series) {
        const GeometricMean mean = mean_of(series, metric);
        if (!mean.value() || series.is_disqualified() || (least && least->value < mean.value()))
            continue;
        least = {row,
                 *mean.value(),
                 std::nullopt,
                 has_bounds_for_means(series) ? Bound::at_least : Bound::exact,
                 {"#777777", 7}};
    }
    return least;
}

}  // namespace

std::optional<Figure> overview_figure(const Analysis& analysis) {
    const Metric& metric = *analysis.metric;
    RowChart chart{{"What was gained in each case"}};
    std::vector<Mark> gains;
    std::vector<Mark> costs;
    for (const CaseAnalysis& one :
         std::span(analysis.cases).first(std::min(analysis.cases.size(), most_cases))) {
        const auto row = static_cast<double>(chart.rows.size());
        std::ranges::move(gains_of(one, row), std::back_inserter(gains));
        if (const std::optional<Mark> least = least_cost_of(one, metric, row))
            costs.push_back(*least);
        chart.rows.push_back(one.results->info.name);
    }
    if (costs.empty()) return std::nullopt;
    chart.rows = labels_of(chart.rows);
    if (!gains.empty()) chart.panels.push_back(ratio_panel(gain_label(metric), gains));
    chart.panels.push_back(metric_panel(metric, costs));
    chart.panels.back().scale.label =
        fmt::format("{} of the {}", metric.noun, metric.is_time ? "fastest" : "best");
    return draw(chart,
                "For each case, what the best strategy gains over the baseline, and what threads, "
                "vectors, rules and builds gain, with 95% intervals. An arrow marks a bound.");
}

}  // namespace coppice::results
