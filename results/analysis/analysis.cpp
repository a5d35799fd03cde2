#include <coppice/base/error.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/results/analysis/analysis.hpp>
#include <coppice/results/analysis/drift.hpp>
#include <coppice/results/analysis/two_runs.hpp>
#include <coppice/results/analysis/warnings.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace coppice::results {
namespace {

// Past this, an overview shows parallel search at one point of a sweep only.
constexpr std::size_t most_parallel_rows = 16;

void show(CaseAnalysis& analysis, View::Kind kind, Groups groups) {
    if (!groups.empty()) analysis.views.push_back({kind, std::move(groups)});
}

void show_strategies(CaseAnalysis& analysis, const Groups& groups) {
    if (groups.empty()) return;
    const Group& deciding = deciding_group(groups);
    analysis.on_strategies = conclusion_of(deciding);
    analysis.sweep_on_strategies = conclusions_across(groups, deciding);
    show(analysis, View::Kind::strategies, groups);
}

// Gives the group that the conclusion is about.
const Group& conclude_on_parallel(CaseAnalysis& analysis, const Groups& groups) {
    const std::string& best = analysis.highlights.best_strategy;
    const Group& deciding = deciding_group(groups, best);
    analysis.on_parallel = conclusion_of(deciding);
    Groups own = groups;
    std::erase_if(own, [&](const Group& group) { return group.strategy() != deciding.strategy(); });
    analysis.sweep_on_parallel = conclusions_across(own, deciding);
    const std::optional<Conclusion>& ladder = analysis.on_strategies;
    analysis.parallel_is_of_leader = ladder && ladder->kind == Conclusion::Kind::candidate_leads &&
                                     ladder->point == deciding.point && deciding.strategy() == best;
    return deciding;
}

// The conclusion is about the best strategy, on its fewest workers.
void show_simd(CaseAnalysis& analysis, const Groups& groups) {
    if (groups.empty()) return;
    const Point* point = deciding_group(groups).point;
    const Group& deciding = *std::ranges::min_element(groups, {}, [&](const Group& group) {
        const Method& method = group.baseline->method;
        return std::tuple(group.point != point,
                          method.strategy != analysis.highlights.best_strategy, method.workers());
    });
    analysis.on_simd = conclusion_of(deciding);
    analysis.sweep_on_simd = conclusions_across(groups, deciding);
    show(analysis, View::Kind::simd, groups);
}

void show_axis(CaseAnalysis& analysis, const Axis& axis) {
    if (axis == build_axis) {
        show(analysis, View::Kind::builds, analysis.groups);
    } else if (axis == simd_axis) {
        show_simd(analysis, analysis.groups);
    } else if (!axis.is_parallel) {
        show_strategies(analysis, analysis.groups);
    } else if (!analysis.groups.empty()) {
        conclude_on_parallel(analysis, analysis.groups);
        show(analysis, View::Kind::parallel, analysis.groups);
    }
}

// One strategy in full, and one comparison for each of the others.
void show_threads(CaseAnalysis& analysis, const Group& deciding) {
    Groups chosen;
    Groups others;
    std::size_t rows = 0;
    for (const Group& group : analysis.highlights.parallel) {
        if (group.strategy() == deciding.strategy()) {
            chosen.push_back(group);
            rows += 1 + group.comparisons.size();
        } else if (group.point == deciding.point) {
            others.push_back(
                {group.point, group.baseline, {group.comparisons.back()}, group.instances});
        }
    }
    if (rows > most_parallel_rows) {
        std::erase_if(chosen, [&](const Group& group) { return group.point != deciding.point; });
    }
    show(analysis, View::Kind::parallel, std::move(chosen));
    show(analysis, View::Kind::other_strategies, std::move(others));
}

void show_overview(CaseAnalysis& analysis, const Metric& metric) {
    // A race shows only its builds, since every other table would be repeated for each build.
    if (!analysis.highlights.builds.empty())
        return show(analysis, View::Kind::builds, analysis.groups);
    show_strategies(analysis, analysis.highlights.ladders);
    show_simd(analysis, groups_along(for_overview(simd_axis), *analysis.results, metric));
    const Groups& threads = analysis.highlights.parallel;
    if (!threads.empty()) show_threads(analysis, conclude_on_parallel(analysis, threads));

    // Without a sequential search, the engine axis has groups that the threads axis lacks.
    const auto lacks_sequential = [](const Group& g) { return g.baseline->method.is_parallel(); };
    if (!std::ranges::all_of(threads, lacks_sequential)) return;
    const Groups engines = groups_along(for_overview(engine_axis), *analysis.results, metric);
    if (threads.empty() && !engines.empty()) conclude_on_parallel(analysis, engines);
    show(analysis, View::Kind::parallel, engines);
}

void find_lone_points(CaseAnalysis& analysis) {
    std::set<const Point*> shown;
    for (const View& view : analysis.views) {
        for (const Group& group : view.groups) shown.insert(group.point);
    }
    for (const Ablation& ablation : analysis.ablations) shown.insert(ablation.point);
    for (const Point& point : analysis.results->points) {
        if (!shown.contains(&point)) analysis.lone_points.push_back(&point);
    }
}

// The comparisons along the axis, and any others that the views show.
Groups all_groups(const CaseAnalysis& analysis) {
    Groups groups = analysis.groups;
    for (const View& view : analysis.views) {
        groups.insert(groups.end(), view.groups.begin(), view.groups.end());
    }
    return groups;
}

// The stopping rule applies only to the comparisons that `run` prints: its metric, axis and
// baseline.
std::optional<StoppingRule> rule_about(const Manifest& manifest, const AnalysisOptions& options) {
    const std::optional<StoppingRule>& rule = manifest.stopping_rule;
    const bool is_usual_axis = !options.by || (manifest.is_race() && options.by == build_axis.name);
    const bool applies =
        rule && rule->metric == options.metric->name && is_usual_axis && !options.baseline;
    return applies ? rule : std::nullopt;
}

[[noreturn]] void refuse_baseline(const std::vector<CaseResults>& cases,
                                  const std::vector<Axis>& axes, const AnalysisOptions& options) {
    std::set<std::string> names;
    for (const Axis& axis : axes) {
        for (const CaseResults& results : cases) {
            for (const Point& point : results.points) {
                for (const Peers& peers : peers_along(axis, point)) {
                    if (peers.size() < 2) continue;
                    for (const Series* one : peers) names.insert(name_along(axis, one->method));
                }
            }
        }
    }
    throw UserError("--baseline: no {} named \"{}\" can be compared with another in this run; {}",
                    options.by == "threads" ? "thread count" : options.by.value_or("method"),
                    printable(*options.baseline),
                    names.empty()
                        ? "nothing varies, so leave the option out"
                        : printable(fmt::format("choose from {}", fmt::join(names, ", "))));
}

// Takes the first of the axes along which the run has any group.
void choose_axis(Analysis& analysis, const std::vector<Axis>& axes, const Metric& metric,
                 const AnalysisOptions& options) {
    for (const Axis& axis : axes) {
        analysis.axis = axis;
        bool has_any = false;
        for (CaseAnalysis& one : analysis.cases) {
            one.groups = groups_along(axis, *one.results, metric, options.baseline);
            has_any |= !one.groups.empty();
        }
        if (has_any) return;
    }
    if (options.baseline) refuse_baseline(*analysis.results, axes, options);
    analysis.axis = axes.front();
}

void decide_builds(Analysis& analysis, std::optional<double> tolerance) {
    std::vector<Comparison*> comparisons;
    for (CaseAnalysis& one : analysis.cases) {
        for (Group& group : one.groups) {
            for (Comparison& comparison : group.comparisons) comparisons.push_back(&comparison);
        }
    }
    decide_between_builds(comparisons, tolerance);
}

// `race` holds two builds.
Analysis gated(const Run& race, const AnalysisOptions& options, Gate gate,
               const std::map<std::string, int>& rounds_owed) {
    const Metric& metric = *options.metric;
    Analysis analysis{.results = cases_of(race, gate.drift.value_or(1)),
                      .metric = &metric,
                      .instruction_counter = race.manifest.instruction_counter,
                      .axis = build_axis};
    for (const CaseResults& results : *analysis.results) {
        Groups groups = groups_along(build_axis, results, metric);
        if (!groups.empty()) analysis.cases.push_back({&results, std::move(groups)});
    }
    if (analysis.cases.empty())
        throw UserError("the builds have no measurement in common yet; finish the run");
    decide_builds(analysis, options.tolerance);
    for (CaseAnalysis& one : analysis.cases) show(one, View::Kind::builds, one.groups);
    gate.judge(*analysis.results, metric, rounds_owed);
    analysis.gate = std::move(gate);
    return analysis;
}

Analysis gated_race(const Run& run, const AnalysisOptions& options) {
    if (!run.manifest.is_race()) {
        throw UserError(
            "--fail-if-slower: it needs two runs, the older first, or one made with run --against");
    }
    if (options.by && options.by != build_axis.name) {
        throw UserError("--fail-if-slower: it compares builds, so leave out --by");
    }
    const OtherBuild old = with_context("--baseline", [&] {
        return find_named("build", options.baseline.value_or(run.manifest.other_builds[0].name),
                          run.manifest.other_builds);
    });
    Run race = run;
    race.manifest.other_builds = {old};
    std::erase_if(race.records, [&](const Record& one) {
        return !one.method.is_of_this_build() && one.method.build() != old.name;
    });
    Analysis analysis = gated(race, options, {options.tolerance, options.is_strict, true, old.name},
                              rounds_owed(run.manifest, run.manifest));
    analysis.warnings = warnings(run);
    return analysis;
}

void keep_only_ablations(Analysis& analysis) {
    std::erase_if(analysis.cases, [](const CaseAnalysis& one) { return one.ablations.empty(); });
    if (!analysis.cases.empty()) return;
    throw UserError(
        "--by rule: no strategy of this run was timed both with its rules and without; run it "
        "with --ablate");
}

void keep_only_passes(Analysis& analysis) {
    std::erase_if(analysis.cases, [](const CaseAnalysis& one) { return one.passes.empty(); });
    if (!analysis.cases.empty()) return;
    throw UserError(
        "--by pass: no strategy of this run searches in passes, as Deepening, LimitedDiscrepancy "
        "and Restarts do");
}

}  // namespace

Analysis analyse(const Run& run, const AnalysisOptions& options) {
    const Metric& metric = *options.metric;
    check_measured(metric, run);
    if (options.tolerance) return gated_race(run, options);
    std::vector<Axis> axes{strategy_axis, engine_axis, threads_axis, simd_axis};
    if (run.manifest.is_race()) axes.insert(axes.begin(), build_axis);
    if (options.by) axes = {find_named("axis", *options.by, axes_of(run))};

    Analysis analysis{.results = cases_of(run),
                      .metric = &metric,
                      .stopping_rule = rule_about(run.manifest, options),
                      .instruction_counter = run.manifest.instruction_counter,
                      .warnings = warnings(run)};
    for (const CaseResults& results : *analysis.results) analysis.cases.push_back({&results});
    choose_axis(analysis, axes, metric, options);
    if (analysis.axis == build_axis) decide_builds(analysis, std::nullopt);
    if (options.baseline) {
        std::erase_if(analysis.cases, [](const CaseAnalysis& one) { return one.groups.empty(); });
    }
    for (CaseAnalysis& one : analysis.cases) {
        one.highlights = highlights_of(*one.results, metric);
        if (analysis.axis == instance_axis) {
            one.by_instance = instance_table_of(*one.results, metric);
            continue;
        }
        if (analysis.axis == pass_axis) {
            one.passes = passes_of(*one.results);
            continue;
        }
        const bool is_overview = !options.by && !options.baseline;
        if (is_overview || analysis.axis == rule_axis) {
            one.ablations = ablations_of(*one.results, run.profiles, metric);
        }
        is_overview ? show_overview(one, metric) : show_axis(one, analysis.axis);
        if (const std::optional<StoppingRule>& rule = analysis.stopping_rule) {
            one.precision = precision_of(all_groups(one), rule->precision);
        }
        if (!one.views.empty()) one.quality = quality_of(one.views.front().groups, *one.results);
        find_lone_points(one);
    }
    if (analysis.axis == rule_axis) keep_only_ablations(analysis);
    if (analysis.axis == pass_axis) keep_only_passes(analysis);
    return analysis;
}

Analysis analyse_two(const Run& old_run, const Run& new_run, const AnalysisOptions& options) {
    for (const Run* run : {&old_run, &new_run}) check_measured(*options.metric, *run);
    Analysis analysis = gated(as_one_race(old_run, new_run), options,
                              {options.tolerance, options.is_strict, false, old_run_build,
                               drift_between(old_run, new_run)},
                              rounds_owed(old_run.manifest, new_run.manifest));
    std::size_t unmatched = 0;
    for (const CaseResults& results : *analysis.results) {
        for (const Point& point : results.points) unmatched += point.series.size();
    }
    for (const CaseAnalysis& one : analysis.cases) unmatched -= 2 * one.groups.size();
    analysis.warnings = warnings_between(old_run, new_run, unmatched);
    return analysis;
}

}  // namespace coppice::results
