#include <coppice/results/compare.hpp>
#include <coppice/results/statistics/drift.hpp>
#include <coppice/results/store/differences.hpp>
#include <coppice/results/tables/case_section.hpp>
#include <coppice/results/tables/change_sections.hpp>
#include <coppice/results/tables/data.hpp>
#include <coppice/results/tables/text.hpp>
#include <coppice/results/warnings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

namespace coppice::results {
namespace {

bool is_data(Format format) { return format == Format::csv || format == Format::json; }

std::string render(const Document& document, Format format) {
    return format == Format::markdown ? to_markdown(document) : to_text(document);
}

std::vector<Axis> axes_to_try(const CompareOptions& options) {
    if (options.by) return {*options.by};
    return {Axis::strategy, Axis::engine, Axis::threads};
}

[[noreturn]] void refuse_baseline(const std::vector<Study>& studies,
                                  const CompareOptions& options) {
    std::set<std::string> names;
    for (const Axis axis : axes_to_try(options)) {
        for (const Study& study : studies) {
            for (const Contest& contest : contests_of(study, axis)) {
                names.insert(name_along(axis, contest.baseline->method));
                for (const Comparison& comparison : contest.comparisons) {
                    names.insert(name_along(axis, comparison.candidate->method));
                }
            }
        }
    }
    throw std::invalid_argument(printable(
        fmt::format("--baseline: no {} named \"{}\" has a rival in this run; {}",
                    options.by == Axis::threads ? "thread count"
                    : options.by                ? name_of(*options.by)
                                                : "method",
                    *options.baseline,
                    names.empty() ? "nothing varies, so leave the option out"
                                  : fmt::format("choose from {}", fmt::join(names, ", ")))));
}

// The first axis along which the run has a contest, and each case's contests along it.
std::pair<Axis, std::vector<CaseContests>> first_contests(const std::vector<Study>& studies,
                                                          const CompareOptions& options) {
    std::vector<CaseContests> cases;
    for (const Axis axis : axes_to_try(options)) {
        cases.clear();
        bool has_any = false;
        for (const Study& study : studies) {
            cases.push_back({&study, contests_of(study, axis, options.baseline)});
            has_any |= !cases.back().contests.empty();
        }
        if (has_any) return {axis, std::move(cases)};
    }
    if (options.baseline) refuse_baseline(studies, options);
    return {axes_to_try(options).front(), std::move(cases)};
}

std::vector<Section> sections_of(const std::vector<Study>& studies, const CompareOptions& options) {
    std::vector<Section> sections;
    if (!options.by && !options.baseline) {
        std::ranges::transform(studies, std::back_inserter(sections), overview_of);
        return sections;
    }
    const auto [axis, cases] = first_contests(studies, options);
    for (const CaseContests& one : cases) {
        if (options.baseline && one.contests.empty()) continue;
        sections.push_back(section_along(*one.study, axis, one.contests));
    }
    return sections;
}

std::optional<std::string> machines_difference(const Manifest& before, const Manifest& after) {
    for (const Shard& shard : after.shards) {
        auto same = std::ranges::find(before.shards, shard.index, &Shard::index);
        if (same == before.shards.end()) same = before.shards.begin();
        if (same == before.shards.end()) break;
        if (auto difference = machine_difference(shard.machine, same->machine)) return difference;
    }
    return std::nullopt;
}

std::vector<std::string> warnings_between(const Run& old_run, const Run& new_run,
                                          const Changes& changes) {
    std::vector<std::string> lines;
    if (const auto difference = machines_difference(old_run.manifest, new_run.manifest)) {
        lines.push_back(
            fmt::format("The machines differ: the new run was on {}, so a change in time "
                        "may not be the code's doing.",
                        *difference));
    }
    if (old_run.manifest.suite_fingerprint != new_run.manifest.suite_fingerprint) {
        lines.emplace_back(
            "The suites differ. Instances are paired by name, which misleads if a "
            "seed, a family or a file changed.");
    }
    if (changes.unmatched > 0) {
        lines.push_back(fmt::format("Left out: {} that only one of the runs has.",
                                    counted(changes.unmatched, "row")));
    }
    if (!changes.drift) {
        lines.emplace_back(
            "A run has no calibration searches, so machine drift can pass for a change.");
    }
    for (const std::string& line : warnings(old_run)) lines.push_back("Old run: " + line);
    for (const std::string& line : warnings(new_run)) lines.push_back("New run: " + line);
    return lines;
}

}  // namespace

std::string compare(const Run& run, const CompareOptions& options) {
    const std::vector<Study> studies = studies_of(run);
    if (is_data(options.format)) {
        const auto [axis, cases] = first_contests(studies, options);
        return to_data(cases, axis, warnings(run), options.format);
    }
    return render({sections_of(studies, options), std::string(table_legend), warnings(run)},
                  options.format);
}

Regression compare_runs(const Run& old_run, const Run& new_run, Format format,
                        std::optional<double> tolerance) {
    const std::vector<Study> before = studies_of(old_run);
    const std::vector<Study> after = studies_of(new_run);
    const Changes changes =
        changes_between(before, after, drift_between(old_run, new_run), tolerance);
    if (changes.all.empty()) {
        throw std::invalid_argument(
            "the two runs have no measurement in common; compare two runs of the same suite");
    }
    const bool slower = std::ranges::any_of(
        changes.all, [&](const Change& change) { return is_regression(changes, change); });
    std::vector<std::string> doubts = warnings_between(old_run, new_run, changes);
    if (is_data(format)) return {to_data(changes, doubts, format), slower};
    Document document = document_of(changes);
    document.warnings = std::move(doubts);
    return {render(document, format), slower};
}

}  // namespace coppice::results
