#include <coppice/results/statistics/changes.hpp>

#include <tuple>

namespace coppice::results {
namespace {

// A case that kept its name but now solves something else is not the same case.
using Identity = std::tuple<std::string, std::string, std::string, Parameters, Method>;

Identity identity_of(const Study& study, const Point& point, const Series& series) {
    return {study.spec.name, study.spec.kernel, study.spec.goal, point.parameters, series.method};
}

std::map<Identity, const Series*> index_of(const std::vector<Study>& studies) {
    std::map<Identity, const Series*> index;
    for (const Study& study : studies) {
        for (const Point& point : study.points) {
            for (const Series& one : point.series) index[identity_of(study, point, one)] = &one;
        }
    }
    return index;
}

// None if they have no instance in common.
std::optional<Change> change_between(const Series& before, const Series& after, double margin) {
    std::optional<Change> change;
    for (const auto& [instance, cell] : after.cells) {
        const auto found = before.cells.find(instance);
        if (found == before.cells.end()) continue;
        if (!change) change = {.comparison = compare_series(before, after, margin)};
        const Cell& old = found->second;
        if (old.exact_nodes && cell.exact_nodes && old.exact_nodes != cell.exact_nodes) {
            change->nodes.push_back({instance, *old.exact_nodes, *cell.exact_nodes});
        }
        // A search that ran out of memory has no time, so no comparison would ever show it.
        const bool is_lost = old.overall.outcome == Outcome::solved && !cell.overall.seconds &&
                             cell.overall.outcome == Outcome::stopped;
        change->newly_fails |= is_lost || (cell.overall.outcome == Outcome::failed &&
                                           old.overall.outcome != Outcome::failed);
    }
    return change;
}

void correct_each_case(std::vector<Change>& changes) {
    std::map<const Study*, std::vector<Comparison*>> families;
    for (Change& change : changes) families[change.study].push_back(&change.comparison);
    for (const auto& [study, family] : families) correct_together(family);
}

// One false alarm anywhere fails a CI job, so this test is corrected over the whole run.
void apply_tolerance(std::vector<Change>& changes, double margin) {
    std::vector<Comparison> tests(changes.size());
    std::vector<Comparison*> family;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const Comparison& plain = changes[i].comparison;
        tests[i] = compare_series(*plain.baseline, *plain.candidate, margin);
        family.push_back(&tests[i]);
    }
    correct_together(family);
    for (std::size_t i = 0; i < changes.size(); ++i) {
        changes[i].past_tolerance = tests[i].verdict == Verdict::slower;
    }
}

}  // namespace

Changes changes_between(const std::vector<Study>& old_studies,
                        const std::vector<Study>& new_studies, std::optional<double> drift,
                        std::optional<double> tolerance) {
    const auto old_series = index_of(old_studies);
    const double margin = drift.value_or(1);
    Changes changes{.drift = drift, .tolerance = tolerance};
    for (const Study& study : new_studies) {
        for (const Point& point : study.points) {
            for (const Series& series : point.series) {
                const auto old = old_series.find(identity_of(study, point, series));
                if (old == old_series.end()) continue;
                if (auto change = change_between(*old->second, series, margin)) {
                    change->study = &study;
                    change->point = &point;
                    changes.all.push_back(std::move(*change));
                }
            }
        }
    }
    changes.unmatched = old_series.size() + index_of(new_studies).size() - 2 * changes.all.size();
    correct_each_case(changes.all);
    if (tolerance) apply_tolerance(changes.all, margin * (1 + *tolerance));
    return changes;
}

bool is_regression(const Changes& changes, const Change& change) {
    return changes.tolerance && (change.past_tolerance || change.newly_fails);
}

}  // namespace coppice::results
