#include <coppice/base/text.hpp>
#include <coppice/results/export/document.hpp>
#include <coppice/results/export/sentences.hpp>
#include <coppice/results/export/tables.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

std::string subtitle_of(const CaseInfo& info) {
    return fmt::format("{}, {}", info.kernel, name_of(info.goal));
}

std::string subtitle_of(const CaseResults& results) {
    std::string subtitle = subtitle_of(results.info);
    if (results.points.empty()) return subtitle;
    if (results.family) subtitle += ", " + *results.family;
    for (const auto& parameter : results.points.front().parameters) {
        const bool is_fixed = std::ranges::all_of(results.points, [&](const Point& point) {
            return std::ranges::count(point.parameters, parameter) > 0;
        });
        if (is_fixed) subtitle += ", " + describe_settings({parameter});
    }
    return subtitle + ", " + counted(results.instances, "instance");
}

bool has_program(const Point& point) {
    return std::ranges::any_of(point.series, &Method::is_program, &Series::method);
}

Section section_of(const CaseAnalysis& analysis) {
    std::vector<Comparison> shown;
    for (const View& view : analysis.views) {
        for (const Group& group : view.groups) {
            shown.insert(shown.end(), group.comparisons.begin(), group.comparisons.end());
        }
    }
    const CaseResults& results = *analysis.results;
    Section section{results.info.name, subtitle_of(results), tables_of(analysis), notes_on(shown),
                    conclusion_text(analysis)};
    if (std::ranges::any_of(results.points, has_program)) {
        section.notes.emplace_back("An outside program's time includes starting its process.");
    }
    return section;
}

Section section_of(const CaseChanges& changes) {
    std::vector<Comparison> shown(changes.changes.size());
    std::ranges::transform(changes.changes, shown.begin(), &Change::comparison);
    return {changes.info->name, subtitle_of(*changes.info), tables_of(changes), notes_on(shown),
            conclusion_text(changes)};
}

Section regressions_section(const Changes& changes) {
    const std::string too_slow = fmt::format("slower by more than {:g}%", 100 * *changes.tolerance);
    std::vector<std::string> notes;
    for (const CaseChanges& one : changes.cases) {
        for (const Change& change : one.changes) {
            if (!change.is_regression) continue;
            const std::string what = change.newly_fails
                                         ? "now crashes, answers wrongly or runs out of memory"
                                         : "is " + speed_phrase(change.comparison) + " before";
            notes.push_back(fmt::format("{}: {} {}.", one.info->name, describe(change), what));
        }
    }
    const std::string conclusion =
        notes.empty() ? "The evidence shows nothing " + too_slow + '.'
                      : "The new run has " + counted(notes.size(), "regression") + '.';
    return {"Regressions", too_slow, {}, notes, conclusion};
}

}  // namespace

Document document_of(const Analysis& analysis) {
    Document document{.legend =
                          "Times, nodes and speedups are geometric means over instances; total "
                          "compares summed times. A ratio above 1 favours its row.",
                      .warnings = analysis.warnings};
    for (const CaseAnalysis& one : analysis.cases) document.sections.push_back(section_of(one));
    return document;
}

Document document_of(const Changes& changes) {
    Document document{.legend = "A speedup above 1 means that the new run is faster.",
                      .warnings = changes.warnings};
    if (changes.drift) {
        document.legend += fmt::format(
            " Ranges are widened by {} for the drift that the calibration searches show.",
            format_percent(*changes.drift - 1));
    }
    for (const CaseChanges& one : changes.cases) document.sections.push_back(section_of(one));
    if (changes.tolerance) document.sections.push_back(regressions_section(changes));
    return document;
}

}  // namespace coppice::results
