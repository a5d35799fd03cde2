#include <coppice/base/error.hpp>
#include <coppice/results/analysis/changes.hpp>
#include <coppice/results/analysis/drift.hpp>
#include <coppice/results/analysis/warnings.hpp>

#include <algorithm>
#include <tuple>

namespace coppice::results {
namespace {

// A case that kept its name but now solves something else is not the same case.
using Identity = std::tuple<std::string, std::string, Goal, Settings, Method>;
using SeriesIndex = std::map<Identity, const Series*>;

Identity identity_of(const CaseInfo& info, const Point& point, const Series& series) {
    return {info.name, info.kernel, info.goal, point.parameters, series.method};
}

SeriesIndex index_of(const std::vector<CaseResults>& cases) {
    SeriesIndex index;
    for (const CaseResults& one : cases) {
        for (const Point& point : one.points) {
            for (const Series& series : point.series) {
                index[identity_of(one.info, point, series)] = &series;
            }
        }
    }
    return index;
}

bool newly_fails(const Sample& before, const Sample& after) {
    if (after.has_failed()) return !before.has_failed();
    // A search that ran out of memory has no time, so no comparison would ever show it.
    return before.outcome == Outcome::solved && after.is_stopped() && !after.values[time_metric];
}

// None if they have no instance in common.
std::optional<Change> change_at(const Point& point, const Series& before, const Series& after,
                                double margin) {
    std::optional<Change> change;
    for (const auto& [instance, cell] : after.cells) {
        if (!before.cells.contains(instance)) continue;
        if (!change) change = {&point, compare_series(before, after, time_metric, margin)};
        const Cell& old = before.cells.at(instance);
        if (old.exact_nodes && cell.exact_nodes && old.exact_nodes != cell.exact_nodes) {
            change->node_changes.push_back({instance, *old.exact_nodes, *cell.exact_nodes});
        }
        change->newly_fails |= newly_fails(old.overall, cell.overall);
    }
    return change;
}

std::vector<Change> changes_in(const CaseResults& results, const SeriesIndex& old, double margin) {
    std::vector<Change> changes;
    for (const Point& point : results.points) {
        for (const Series& series : point.series) {
            const auto before = old.find(identity_of(results.info, point, series));
            if (before == old.end()) continue;
            const std::optional<Change> change = change_at(point, *before->second, series, margin);
            if (change) changes.push_back(*change);
        }
    }
    std::vector<Comparison*> comparisons(changes.size());
    std::ranges::transform(changes, comparisons.begin(), [](Change& c) { return &c.comparison; });
    correct_together(comparisons);
    return changes;
}

// One false alarm anywhere fails a CI job, so this test is corrected over the whole run.
void find_regressions(std::vector<CaseChanges>& cases, double margin) {
    std::map<Change*, Comparison> tests;
    std::vector<Comparison*> comparisons;
    for (CaseChanges& one : cases) {
        for (Change& change : one.changes) {
            const Comparison& was = change.comparison;
            tests[&change] = compare_series(*was.baseline, *was.candidate, *was.metric, margin);
            comparisons.push_back(&tests[&change]);
        }
    }
    correct_together(comparisons);
    for (const auto& [change, test] : tests) {
        change->is_regression = change->newly_fails || test.verdict() == Verdict::slower;
    }
}

}  // namespace

bool CaseChanges::nodes_changed() const {
    return std::ranges::any_of(changes, [](const Change& c) { return !c.node_changes.empty(); });
}

bool Changes::has_regression() const {
    return std::ranges::any_of(cases, [](const CaseChanges& one) {
        return std::ranges::any_of(one.changes, &Change::is_regression);
    });
}

Changes analyse_changes(const Run& old_run, const Run& new_run, std::optional<double> tolerance) {
    Changes all{cases_of(old_run), cases_of(new_run), drift_between(old_run, new_run), tolerance};
    const double margin = all.drift.value_or(1);
    const SeriesIndex old = index_of(*all.old_results);
    std::size_t unmatched = old.size() + index_of(*all.new_results).size();
    for (const CaseResults& results : *all.new_results) {
        std::vector<Change> changes = changes_in(results, old, margin);
        unmatched -= 2 * changes.size();
        if (!changes.empty()) all.cases.push_back({&results.info, std::move(changes)});
    }
    if (all.cases.empty()) {
        throw UserError(
            "the two runs have no measurement in common; compare two runs of the same suite");
    }
    if (tolerance) find_regressions(all.cases, margin * (1 + *tolerance));
    all.warnings = warnings_between(old_run, new_run, unmatched);
    return all;
}

}  // namespace coppice::results
