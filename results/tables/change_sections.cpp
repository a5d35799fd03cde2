#include <coppice/results/tables/cells.hpp>
#include <coppice/results/tables/change_sections.hpp>
#include <coppice/results/tables/sentences.hpp>
#include <coppice/results/tables/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace coppice::results {
namespace {

using Span = std::span<const Change>;

std::string name_of(const Change& change) {
    const std::string method = describe(change.comparison.candidate->method);
    return change.point->label.empty() ? method : method + " at " + change.point->label;
}

Table times_table(Span changes) {
    Table table{.caption = "Times",
                .header = {"strategy", "solved", "old", "new", "speedup", "95% range", "verdict"}};
    const Point* point = nullptr;
    for (const Change& change : changes) {
        const Comparison& comparison = change.comparison;
        if (change.point != point && !change.point->label.empty()) {
            table.rows.push_back({change.point->label});
        }
        point = change.point;
        table.rows.push_back(
            {describe(comparison.candidate->method),
             fmt::format("{} → {}", comparison.baseline_solved, comparison.candidate_solved),
             time_cell(summarise(*comparison.baseline)),
             time_cell(summarise(*comparison.candidate)),
             ratio_cell(comparison, comparison.speedup), interval_cell(comparison),
             std::string(name_of(comparison.verdict))});
    }
    return table;
}

Table nodes_table(Span changes) {
    Table table{.caption = "Node counts that changed, with the first instance that did",
                .header = {"strategy", "instances", "old nodes", "new nodes"}};
    for (const Change& change : changes) {
        if (change.nodes.empty()) continue;
        const NodeChange& first = change.nodes.front();
        table.rows.push_back({name_of(change) + " on " + first.instance,
                              fmt::to_string(change.nodes.size()), fmt::to_string(first.old_nodes),
                              fmt::to_string(first.new_nodes)});
    }
    return table;
}

std::string conclusion_of(Span changes, bool nodes_changed) {
    std::map<std::string_view, std::vector<std::string>> names;
    for (const Change& change : changes) {
        if (change.newly_fails) names["now fails"].push_back(name_of(change));
        if (change.comparison.verdict == Verdict::slower)
            names["is slower"].push_back(name_of(change));
        if (change.comparison.verdict == Verdict::faster)
            names["is faster"].push_back(name_of(change));
    }
    std::vector<std::string> clauses;
    clauses.reserve(names.size());
    for (const auto& [what, who] : names) {
        clauses.push_back(fmt::format("{} for {}", what, listed(who, 3)));
    }
    return fmt::format(
        "{}; {}.", clauses.empty() ? "No time clearly changed" : "The new run " + listed(clauses),
        nodes_changed ? "node counts changed, so the search is not the same"
                      : "no exact node count changed");
}

Section case_section(Span changes) {
    const Case& spec = changes.front().study->spec;
    Section section{.title = spec.name,
                    .subtitle = spec.kernel + ", " + spec.goal,
                    .tables = {times_table(changes), nodes_table(changes)}};
    const bool nodes_changed = !section.tables.back().rows.empty();
    if (!nodes_changed) section.tables.pop_back();
    std::vector<const Comparison*> comparisons;
    for (const Change& change : changes) comparisons.push_back(&change.comparison);
    section.notes = notes_on(comparisons);
    section.conclusion = conclusion_of(changes, nodes_changed);
    return section;
}

Section gate_section(const Changes& changes) {
    const std::string tolerance = fmt::format("{:g}%", 100 * *changes.tolerance);
    Section section{.title = "Regressions", .subtitle = "slower by more than " + tolerance};
    for (const Change& change : changes.all) {
        if (!is_regression(changes, change)) continue;
        section.notes.push_back(
            fmt::format("{}: {} {}.", change.study->spec.name, name_of(change),
                        change.newly_fails ? "now crashes, answers wrongly or runs out of memory"
                                           : "is " + speed_phrase(change.comparison) + " before"));
    }
    section.conclusion =
        section.notes.empty()
            ? "The evidence shows nothing slower by more than " + tolerance + '.'
            : "The new run has " + counted(section.notes.size(), "regression") + '.';
    return section;
}

}  // namespace

Document document_of(const Changes& changes) {
    Document document{.legend = "A speedup above 1 means that the new run is faster."};
    if (changes.drift) {
        document.legend += fmt::format(
            " Ranges are widened by {} for the drift that the calibration "
            "searches show.",
            percent(*changes.drift - 1));
    }
    for (auto first = changes.all.begin(); first != changes.all.end();) {
        const auto end = std::find_if(first, changes.all.end(), [&](const Change& next) {
            return next.study != first->study;
        });
        document.sections.push_back(case_section({first, end}));
        first = end;
    }
    if (changes.tolerance) document.sections.push_back(gate_section(changes));
    return document;
}

}  // namespace coppice::results
