#include <coppice/results/analysis/quality.hpp>

#include <algorithm>
#include <cmath>

namespace coppice::results {
namespace {

// A search that found no solution is behind any that found one.
constexpr double gap_of_none = 1e30;

Quality quality_row(const Series& series, const Group& group, const CaseResults& results) {
    Quality row{&series};
    GeometricMean time;
    std::vector<double> gaps;
    std::vector<double> leads;
    for (const std::string& instance : group.instances) {
        const std::optional<ObjectiveValue> best = results.facts.at(instance).best_known;
        const auto gap_of = [&](const Series& one) -> std::optional<double> {
            const auto cell = one.cells.find(instance);
            if (!best || cell == one.cells.end() || cell->second.overall.has_failed()) return {};
            return cell->second.objective ? gap_between(*cell->second.objective, *best)
                                          : gap_of_none;
        };
        const std::optional<double> gap = gap_of(series);
        if (!gap) continue;
        row.at_best += gap == 0;
        row.with_none += gap == gap_of_none;
        if (gap != gap_of_none) gaps.push_back(*gap);
        time.add(series.cells.at(instance).seconds_to_best());
        const std::optional<double> rival = gap_of(*group.baseline);
        if (rival && rival != gap) leads.push_back(*rival - *gap);
    }
    if (!gaps.empty()) row.mean_gap = std::reduce(gaps.begin(), gaps.end()) / std::ssize(gaps);
    row.seconds_to_best = time.value();
    row.better = std::ranges::count_if(leads, [](double lead) { return lead > 0; });
    row.worse = leads.size() - row.better;
    if (series.is_disqualified() || group.baseline->is_disqualified()) return row;
    row.adjusted_p = sign_test_p_value(row.better, row.worse);
    return row;
}

}  // namespace

double gap_between(const ObjectiveValue& objective, const ObjectiveValue& best_known) {
    if (objective == best_known) return 0;
    const long double best = best_known.value;
    return static_cast<double>(std::abs((objective.value - best) / (best == 0 ? 1 : best)));
}

std::string_view Quality::verdict() const {
    if (adjusted_p >= significance) return "unclear";
    return better > worse ? "better" : "worse";
}

std::vector<QualityGroup> quality_of(const Groups& groups, const CaseResults& results) {
    std::vector<QualityGroup> all;
    for (const Group& group : groups) {
        QualityGroup quality{group.point, group.instances.size()};
        quality.rows.push_back(quality_row(*group.baseline, group, results));
        for (const Comparison& one : group.comparisons) {
            quality.rows.push_back(quality_row(*one.candidate, group, results));
        }
        bool has_stops = false;
        bool has_objectives = false;
        for (const Quality& row : quality.rows) {
            has_stops |= row.series->count(Outcome::stopped) > 0;
            has_objectives |= row.mean_gap.has_value();
        }
        if (has_stops && has_objectives) all.push_back(std::move(quality));
    }
    std::vector<double*> p_values;
    for (QualityGroup& quality : all) {
        for (Quality& row : std::span(quality.rows).subspan(1)) p_values.push_back(&row.adjusted_p);
    }
    holm(p_values);
    return all;
}

}  // namespace coppice::results
