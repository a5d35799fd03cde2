#include <coppice/base/error.hpp>
#include <coppice/results/analysis/changes.hpp>
#include <coppice/results/analysis/drift.hpp>
#include <coppice/results/analysis/warnings.hpp>

#include <algorithm>
#include <limits>
#include <tuple>

namespace coppice::results {
namespace {

// A case that kept its name but now solves something else is not the same case.
using Identity = std::tuple<std::string, std::string, Goal, Settings, Method>;
using SeriesIndex = std::map<Identity, const Series*>;

Identity identity_of(const CaseInfo& info, const Point& point, const Series& series) {
    return {info.name, info.kernel, info.goal, point.parameters,
            series.method.without(build_setting)};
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

RecordIndex records_of(const Run& run, const std::vector<CaseResults>& cases) {
    std::map<std::string, const CaseInfo*> infos;
    for (const CaseResults& one : cases) infos[one.info.name] = &one.info;
    RecordIndex index;
    for (const Record& record : run.records) {
        const CaseInfo& info = *infos.at(record.case_name);
        index[{info.name, info.kernel, info.goal, record.parameters,
               record.method.without(build_setting)}]
            .push_back(&record);
    }
    return index;
}

// How many of the old run's rounds the new run must also have. It need not go beyond the plan if
// the suite now plans fewer, or if the old run added rounds to reach a precision.
int rounds_owed(const CaseInfo& old_info, const Run& old_run, const Run& new_run) {
    const std::vector<CaseInfo>& cases = new_run.manifest.cases;
    const auto info = std::ranges::find(cases, old_info.name, &CaseInfo::name);
    if (info != cases.end() && info->rounds < old_info.rounds) return info->rounds;
    return old_run.manifest.stopping_rule ? old_info.rounds : std::numeric_limits<int>::max();
}

Records without_spare_rounds(Records before, const Records& after, int owed) {
    std::set<std::pair<std::string_view, int>> matched;
    for (const Record* record : after) matched.emplace(record->instance, record->round);
    std::erase_if(before, [&](const Record* record) {
        return record->round > owed && !matched.contains({record->instance, record->round});
    });
    return before;
}

bool share_an_instance(const Records& before, const Records& after) {
    Instances names;
    for (const Record* record : before) names.insert(record->instance);
    return std::ranges::any_of(after,
                               [&](const Record* one) { return names.contains(one->instance); });
}

using Judgements = std::map<Identity, Judgement>;

Judgements judge_rows(const Run& old_run, const Run& new_run, Changes& all) {
    RecordIndex before = records_of(old_run, *all.old_results);
    RecordIndex after = records_of(new_run, *all.new_results);
    const auto is_common = [&](const auto& row) {
        return share_an_instance(row.second, after[row.first]);
    };
    if (std::ranges::none_of(before, is_common)) {
        throw UserError(
            "{}",
            all.old_build
                ? "the builds have no measurement in common yet; finish the run"
                : "the two runs have no measurement in common; compare two runs of the same suite");
    }
    // One false alarm anywhere fails a CI job, so the rows share the 5%.
    const Gate gate{*all.metric, all.tolerance, all.drift.value_or(1),
                    significance / before.size()};
    Judgements judgements;
    for (const CaseResults& results : *all.old_results) {
        const int owed = rounds_owed(results.info, old_run, new_run);
        for (const Point& point : results.points) {
            for (const Series& series : point.series) {
                const Identity row = identity_of(results.info, point, series);
                judgements[row] =
                    gate.judge(without_spare_rounds(before[row], after[row], owed), after[row]);
                all.rows.push_back({&results.info, &point, std::get<Method>(row), judgements[row]});
            }
        }
    }
    return judgements;
}

std::vector<Change> changes_in(const CaseResults& results, const SeriesIndex& old,
                               const Judgements& judgements, const Changes& all) {
    const double margin = all.metric->is_time ? all.drift.value_or(1) : 1;
    std::vector<Change> changes;
    for (const Point& point : results.points) {
        for (const Series& series : point.series) {
            const auto before = old.find(identity_of(results.info, point, series));
            if (before == old.end()) continue;
            const auto is_shared = [&](const auto& cell) {
                return before->second->cells.contains(cell.first);
            };
            if (std::ranges::none_of(series.cells, is_shared)) continue;
            const Comparison comparison =
                compare_across_runs(*before->second, series, *all.metric, margin);
            changes.push_back(
                {&point, comparison, node_changes_of(comparison), judgements.at(before->first)});
        }
    }
    std::vector<Comparison*> comparisons(changes.size());
    std::ranges::transform(changes, comparisons.begin(), [](Change& c) { return &c.comparison; });
    correct_together(comparisons);
    return changes;
}

// Gives the number of rows that only one side has.
std::size_t add_changes(Changes& all, const Run& old_run, const Run& new_run) {
    all.instruction_counter = new_run.manifest.instruction_counter;
    const Judgements judgements = judge_rows(old_run, new_run, all);
    const SeriesIndex old = index_of(*all.old_results);
    std::size_t unmatched = old.size() + index_of(*all.new_results).size();
    for (const CaseResults& results : *all.new_results) {
        std::vector<Change> changes = changes_in(results, old, judgements, all);
        unmatched -= 2 * changes.size();
        if (!changes.empty()) all.cases.push_back({&results, std::move(changes)});
    }
    return unmatched;
}

Run part_by(const std::string& build, Run run) {
    std::erase_if(run.records, [&](const Record& one) { return one.method.build() != build; });
    return run;
}

}  // namespace

bool Changes::counts(const Judgement& judgement) const {
    return tolerance ? judgement.is_regression() : !judgement.answers.empty();
}

bool Changes::has_regression() const {
    return std::ranges::any_of(rows, [&](const JudgedRow& row) { return counts(row.judgement); });
}

std::vector<const JudgedRow*> Changes::undecided() const {
    std::vector<const JudgedRow*> open;
    for (const JudgedRow& row : rows) {
        const Judgement& judgement = row.judgement;
        if (!judgement.is_regression() && !judgement.is_within_tolerance) open.push_back(&row);
    }
    return open;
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

Changes analyse_changes(const Run& old_run, const Run& new_run, std::optional<double> tolerance,
                        const Metric& metric) {
    for (const Run* run : {&old_run, &new_run}) check_measured(metric, *run);
    const Run before = part_by(this_build, old_run);
    const Run after = part_by(this_build, new_run);
    Changes all{cases_of(before), cases_of(after), drift_between(before, after), tolerance,
                &metric};
    all.warnings = warnings_between(old_run, new_run, add_changes(all, before, after));
    return all;
}

// The builds were interleaved, so there is no drift to allow for.
Changes analyse_race(const Run& run, std::optional<double> tolerance, const Metric& metric) {
    check_measured(metric, run);
    const std::string& old_build = run.manifest.other_builds.value().front().name;
    const Run before = part_by(old_build, run);
    const Run after = part_by(this_build, run);
    Changes all{cases_of(before), cases_of(after), std::nullopt, tolerance, &metric, old_build};
    add_changes(all, before, after);
    all.warnings = warnings(run);
    return all;
}

}  // namespace coppice::results
