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

using RecordIndex = std::map<Identity, Records>;

// Rounds past `most_rounds`, by case, are left out.
RecordIndex records_of(const Run& run, const std::vector<CaseResults>& cases,
                       const std::map<std::string, int>& most_rounds = {}) {
    std::map<std::string, const CaseInfo*> infos;
    for (const CaseResults& one : cases) infos[one.info.name] = &one.info;
    RecordIndex index;
    for (const Record& record : run.records) {
        const CaseInfo& info = *infos.at(record.case_name);
        const auto most = most_rounds.find(info.name);
        if (most != most_rounds.end() && record.round > most->second) continue;
        index[{info.name, info.kernel, info.goal, record.parameters, record.method}].push_back(
            &record);
    }
    return index;
}

// A new run that was asked for fewer rounds than the old does not owe the rest.
std::map<std::string, int> lowered_rounds(const Manifest& before, const Manifest& after) {
    std::map<std::string, int> rounds;
    for (const CaseInfo& info : after.cases) {
        const auto old = std::ranges::find(before.cases, info.name, &CaseInfo::name);
        if (old != before.cases.end() && info.rounds < old->rounds) rounds[info.name] = info.rounds;
    }
    return rounds;
}

bool share_an_instance(const Records& before, const Records& after) {
    Instances names;
    for (const Record* record : before) names.insert(record->instance);
    return std::ranges::any_of(after,
                               [&](const Record* one) { return names.contains(one->instance); });
}

using Judgements = std::map<Identity, Judgement>;

Judgements judge_rows(const Run& old_run, const Run& new_run, Changes& all) {
    RecordIndex before =
        records_of(old_run, *all.old_results, lowered_rounds(old_run.manifest, new_run.manifest));
    RecordIndex after = records_of(new_run, *all.new_results);
    const auto is_common = [&](const auto& row) {
        return share_an_instance(row.second, after[row.first]);
    };
    if (std::ranges::none_of(before, is_common)) {
        throw UserError(
            "the two runs have no measurement in common; compare two runs of the same suite");
    }
    const double drift = all.drift.value_or(1);
    // One false alarm anywhere fails a CI job, so the rows share the 5%.
    std::optional<SlowdownTest> test;
    if (all.tolerance) test = {drift * (1 + *all.tolerance), significance / before.size()};
    Judgements judgements;
    for (const CaseResults& results : *all.old_results) {
        for (const Point& point : results.points) {
            for (const Series& series : point.series) {
                const Identity row = identity_of(results.info, point, series);
                judgements[row] = judge(before[row], after[row], drift, test);
                all.rows.push_back({&results.info, &point, series.method, judgements[row]});
            }
        }
    }
    return judgements;
}

// None if they have no instance in common.
std::optional<Change> change_at(const Point& point, const Series& before, const Series& after,
                                double margin) {
    std::optional<Change> change;
    for (const auto& [instance, cell] : after.cells) {
        if (!before.cells.contains(instance)) continue;
        if (!change) change = {&point, compare_across_runs(before, after, margin)};
        const Cell& old = before.cells.at(instance);
        if (old.exact_nodes && cell.exact_nodes && old.exact_nodes != cell.exact_nodes) {
            change->node_changes.push_back({instance, *old.exact_nodes, *cell.exact_nodes});
        }
    }
    return change;
}

std::vector<Change> changes_in(const CaseResults& results, const SeriesIndex& old,
                               const Judgements& judgements, double margin) {
    std::vector<Change> changes;
    for (const Point& point : results.points) {
        for (const Series& series : point.series) {
            const auto before = old.find(identity_of(results.info, point, series));
            if (before == old.end()) continue;
            std::optional<Change> change = change_at(point, *before->second, series, margin);
            if (!change) continue;
            change->judgement = judgements.at(before->first);
            changes.push_back(*change);
        }
    }
    std::vector<Comparison*> comparisons(changes.size());
    std::ranges::transform(changes, comparisons.begin(), [](Change& c) { return &c.comparison; });
    correct_together(comparisons);
    return changes;
}

}  // namespace

bool CaseChanges::nodes_changed() const {
    return std::ranges::any_of(changes, [](const Change& c) { return !c.node_changes.empty(); });
}

bool Changes::counts(const Judgement& judgement) const {
    return tolerance ? judgement.is_regression() : !judgement.answers.empty();
}

bool Changes::has_regression() const {
    return std::ranges::any_of(rows, [&](const JudgedRow& row) { return counts(row.judgement); });
}

std::pair<const JudgedRow*, const JudgedRow*> Changes::sharpest_and_bluntest() const {
    std::vector<const JudgedRow*> timed;
    for (const JudgedRow& row : rows) {
        if (row.judgement.least_found) timed.push_back(&row);
    }
    if (timed.empty()) return {};
    const auto [least, most] = std::ranges::minmax(
        timed, {}, [](const JudgedRow* row) { return *row->judgement.least_found; });
    return {least, most};
}

Changes analyse_changes(const Run& old_run, const Run& new_run, std::optional<double> tolerance) {
    Changes all{cases_of(old_run), cases_of(new_run), drift_between(old_run, new_run), tolerance};
    const double margin = all.drift.value_or(1);
    const Judgements judgements = judge_rows(old_run, new_run, all);
    const SeriesIndex old = index_of(*all.old_results);
    std::size_t unmatched = old.size() + index_of(*all.new_results).size();
    for (const CaseResults& results : *all.new_results) {
        std::vector<Change> changes = changes_in(results, old, judgements, margin);
        unmatched -= 2 * changes.size();
        if (!changes.empty()) all.cases.push_back({&results, std::move(changes)});
    }
    all.warnings = warnings_between(old_run, new_run, unmatched);
    return all;
}

}  // namespace coppice::results
