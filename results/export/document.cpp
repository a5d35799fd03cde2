#include <coppice/base/text.hpp>
#include <coppice/results/export/document.hpp>
#include <coppice/results/export/findings.hpp>
#include <coppice/results/export/rules.hpp>
#include <coppice/results/export/sentences.hpp>
#include <coppice/results/export/tables.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

std::string subtitle_of(const CaseResults& results) {
    std::string subtitle = fmt::format("{}, {}", results.info.kernel, name_of(results.info.goal));
    if (results.points.empty()) return subtitle;
    if (results.family) subtitle += ", " + *results.family;
    for (const auto& parameter : results.points.front().parameters) {
        const bool is_fixed = std::ranges::all_of(results.points, [&](const Point& point) {
            return std::ranges::count(point.parameters, parameter) > 0;
        });
        if (is_fixed) subtitle += ", " + describe_settings({parameter});
    }
    return subtitle + ", " +
           counted(results.instances, results.copies > 0 ? "distinct instance" : "instance");
}

std::string copies_note(std::size_t instances, std::size_t copies) {
    return fmt::format(
        "Identical instances count as extra rounds of one instance: {} of {} {} distinct.",
        instances, instances + copies, instances == 1 ? "is" : "are");
}

bool leaves_instances_out(const View& view) {
    return std::ranges::any_of(view.groups, [](const Group& group) {
        return group.instances.size() < group.point->instances;
    });
}

bool has_program(const Point& point) {
    return std::ranges::any_of(point.series, &Method::is_program, &Series::method);
}

bool has_seeds(const Point& point) {
    return point.rounds > 1 && std::ranges::any_of(point.series, &Series::is_randomised);
}

bool has_whole_files(const Point& point) {
    return std::ranges::any_of(point.series,
                               [](const Series& one) { return one.instances_in_input > 1; });
}

// Of at least one point.
std::string precision_note(const std::vector<Precision>& points, const StoppingRule& rule) {
    using State = Precision::State;
    const auto [fewest, most] =
        std::ranges::minmax(points, {}, [](const Precision& one) { return one.point->rounds; });
    const std::string rounds =
        (fewest.point->rounds < most.point->rounds ? fmt::format("{} to ", fewest.point->rounds)
                                                   : "") +
        counted(most.point->rounds, "round");
    const Precision worst = std::ranges::max(points, {}, [](const Precision& one) {
        return std::pair(one.state != State::reached, one.widest);
    });
    const std::string& label = worst.point->label;
    const std::string reached =
        worst.widest
            ? fmt::format("after {}, the widest range is ±{}{}", rounds,
                          format_percent(*worst.widest), label.empty() ? "" : ", at " + label)
            : fmt::format("after {}, there are too few pairs for a range", rounds);
    if (!rule.precision)
        return fmt::format("Precision within a budget of {}: {}.",
                           format_seconds(rule.budget_seconds), reached);
    const std::string asked = fmt::format("A precision of ±{:g}%", 100 * *rule.precision);
    if (worst.state == State::needs_instances) {
        return fmt::format(
            "{} was not reached: {}. That width comes from differences between the instances, so "
            "add instances, not rounds.",
            asked, reached);
    }
    if (worst.state == State::reached) return fmt::format("{} was reached: {}.", asked, reached);
    return fmt::format(
        "{} was {} within the budget of {}: {}. To add more rounds, repeat the command with --out "
        "set to this run's directory.",
        asked, worst.widest && worst.widest <= rule.precision ? "not confirmed" : "not reached",
        format_seconds(rule.budget_seconds), reached);
}

std::string counter_sentence(const Metric& metric, const std::optional<std::string>& counter) {
    if (metric != instructions_metric) return "";
    return fmt::format(
        " Instructions were counted {}, for the sequential search alone.",
        counter == "valgrind" ? "under valgrind" : "by the processor's hardware counters");
}

Section section_of(const CaseAnalysis& analysis, const Analysis& whole, NodeCounts counts) {
    std::vector<Comparison> shown;
    for (const View& view : analysis.views) {
        for (const Group& group : view.groups) {
            shown.insert(shown.end(), group.comparisons.begin(), group.comparisons.end());
        }
    }
    const CaseResults& results = *analysis.results;
    Section section{results.info.name, subtitle_of(results),
                    tables_of(analysis, *whole.metric, counts),
                    notes_on(shown, /*are_two_runs=*/whole.gate && !whole.gate->is_race),
                    conclusion_text(analysis)};
    if (results.copies > 0) {
        section.notes.insert(section.notes.begin(), copies_note(results.instances, results.copies));
    }
    for (const std::string& note : rule_notes(analysis.ablations)) {
        if (std::ranges::count(section.notes, note) == 0) section.notes.push_back(note);
    }
    if (std::ranges::any_of(analysis.views, leaves_instances_out)) {
        section.notes.emplace_back(
            "Each table covers only the instances that all of its rows were run on.");
    }
    if (analysis.passes.empty() && std::ranges::any_of(results.points, has_seeds)) {
        section.notes.emplace_back(
            "A randomised strategy has another seed in each round, and \"solved\" counts its "
            "rounds. plot --kind survival shows the slow ones.");
    }
    if (std::ranges::any_of(results.points, has_program)) {
        section.notes.emplace_back("An outside program's time includes starting its process.");
    }
    if (std::ranges::any_of(results.points, has_whole_files)) {
        section.notes.emplace_back(
            "A program was given whole files of several instances, so its time for each is that of "
            "the whole file.");
    }
    if (analysis.by_instance && !results.points.empty() && results.points[0].series[0].drift > 1) {
        section.notes.emplace_back(
            "The run was extended, so a row may hold times from different sittings.");
    }
    if (whole.stopping_rule) {
        section.notes.push_back(analysis.precision.empty()
                                    ? "No rounds were added, because there is no range to narrow."
                                    : precision_note(analysis.precision, *whole.stopping_rule));
    }
    return section;
}

std::string gate_legend(const Gate& gate, const Metric& metric) {
    if (gate.is_race) return "";
    std::string legend =
        fmt::format(R"( The build "{}" is the old run's, and "{}" is the new run's.)",
                    gate.old_build, this_build);
    if (!gate.drift || !metric.is_time) return legend;
    return legend +
           fmt::format(" Ranges are widened by {} to allow for drift in the machine's speed.",
                       format_percent(*gate.drift - 1));
}

}  // namespace

Document document_of(const Analysis& analysis, NodeCounts counts) {
    const Metric& metric = *analysis.metric;
    const bool is_usual = metric == time_metric;
    Document document{.warnings = analysis.warnings};
    if (analysis.axis == instance_axis) {
        document.legend = fmt::format(
            "{} are medians over the rounds, and ≥ marks a search that was stopped at a limit. The "
            "best value in each row is marked, but its lead is not tested for significance.",
            is_usual ? "Times" : "Values");
    } else if (analysis.axis == pass_axis) {
        document.legend =
            "Each search is that of the first round. Growth is a pass's nodes over those of the "
            "pass before, and ≥ marks a pass that was stopped at a limit.";
    } else if (is_usual) {
        document.legend =
            "Times, nodes and speedups are geometric means over instances; \"total\" is the ratio "
            "of the summed times. A ratio above 1 means that the row beats the baseline.";
    } else {
        document.legend = fmt::format(
            "Values are geometric means over instances; \"total\" is the ratio of their sums. A {} "
            "above 1 means that the row is lower in {} than the baseline.",
            metric.ratio_name(), metric.noun);
    }
    document.legend += counter_sentence(metric, analysis.instruction_counter);
    for (const CaseAnalysis& one : analysis.cases)
        document.sections.push_back(section_of(one, analysis, counts));
    if (!analysis.gate) return document;
    document.legend += gate_legend(*analysis.gate, metric);
    if (analysis.gate->tolerance || analysis.gate->has_regression()) {
        document.sections.push_back(findings_section(*analysis.gate, metric));
    }
    return document;
}

}  // namespace coppice::results
