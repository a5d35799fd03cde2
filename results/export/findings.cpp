#include <coppice/base/text.hpp>
#include <coppice/base/units.hpp>
#include <coppice/results/export/changes.hpp>
#include <coppice/results/export/findings.hpp>

#include <fmt/format.h>

namespace coppice::results {
namespace {

std::string row_name(const JudgedRow& row) {
    return row.info->name + ": " + describe_at(row.method, *row.point);
}

std::string answer_text(const Answer& answer) {
    if (answer.is_wrong) return "a wrong answer";
    if (answer.objective) return fmt::format("an objective of {}", *answer.objective);
    if (answer.exists) return *answer.exists ? "a solution" : "no solution";
    return answer.count ? counted(*answer.count, "solution") : "no count";
}

// "12%", or from twice as slow, "3.5×".
std::string slowdown_text(double factor) {
    return factor < 2 ? format_percent(factor - 1) : format_significant(factor, 2) + "×";
}

std::string loss_note(const JudgedRow& row, Loss loss, const Instances& instances) {
    constexpr std::array phrases{"changed its answer", "now crashes or answers wrongly",
                                 "now runs out of memory", "now stops at a limit",
                                 "lacks measurements"};
    const std::string& first = *instances.begin();
    std::string note =
        fmt::format("{} {} on {}", row_name(row), phrases[static_cast<int>(loss)], first);
    if (loss == Loss::answer_changed) {
        const AnswerChange& change = row.judgement.answers.at(first);
        note +=
            fmt::format(" ({} became {})", answer_text(change.before), answer_text(change.after));
    }
    if (instances.size() > 1) note += " and " + counted(instances.size() - 1, "more instance");
    return note + '.';
}

// "slower", or "worse in memory".
std::string worse_in(const Metric& metric) {
    return metric == time_metric ? "slower" : fmt::format("worse in {}", metric.noun);
}

void add_notes(const JudgedRow& row, const Changes& changes, std::vector<std::string>& notes) {
    for (const auto& [loss, instances] : row.judgement.losses) {
        if (changes.tolerance || loss == Loss::answer_changed)
            notes.push_back(loss_note(row, loss, instances));
    }
    if (!row.judgement.is_slower) return;
    notes.push_back(fmt::format("{} is {} by {}.", row_name(row), worse_in(*changes.metric),
                                slowdown_text(*row.judgement.slowdown)));
}

std::string reach_sentence(const Changes& changes) {
    const auto [sharpest, bluntest] = changes.sharpest_and_bluntest();
    const bool is_time = changes.metric->is_time;
    const char* const slowdown = is_time ? "slowdown" : "rise";
    if (!sharpest)
        return fmt::format("No {} could be compared, so it could not have detected a {}.",
                           is_time ? "times" : "values", slowdown);
    const std::string least = slowdown_text(*sharpest->judgement.least_found);
    const std::string most = slowdown_text(*bluntest->judgement.least_found);
    return fmt::format(
        "The smallest {} that it could have detected is {}{}.", slowdown, least,
        least == most ? ""
                      : fmt::format(" at best, and {} at worst ({})", most, row_name(*bluntest)));
}

std::string strict_sentence(const Changes& changes) {
    std::vector<std::string> names;
    bool rounds_could_help = false;
    for (const JudgedRow* row : changes.undecided()) {
        names.push_back(row_name(*row));
        rounds_could_help |= row->judgement.slowdown.has_value();
    }
    if (!changes.is_strict || names.empty()) return "";
    const char* advice = "raise the limits, or leave those methods out of the suite";
    if (rounds_could_help) {
        advice = changes.old_build ? "add rounds with run --precision"
                                   : "add rounds, or race the builds with run --against";
    }
    return fmt::format(" It cannot rule out a regression for {}; {}.", listed(names, 3), advice);
}

}  // namespace

Section findings_section(const Changes& changes) {
    std::vector<std::string> notes;
    std::vector<std::string> untimed;
    std::size_t regressions = 0;
    for (const JudgedRow& row : changes.rows) {
        add_notes(row, changes, notes);
        regressions += changes.counts(row.judgement);
        if (!row.judgement.slowdown && !row.judgement.is_regression())
            untimed.push_back(row_name(row));
    }
    if (!changes.tolerance) {
        return {"Changed answers",
                counted(regressions, "row"),
                {},
                notes,
                "One of the two runs is wrong."};
    }
    if (!untimed.empty()) {
        notes.push_back(fmt::format(
            "Not compared, because the old {} {}: {}.", changes.old_build ? "build" : "run",
            *changes.metric == time_metric ? "solved no instance" : "has no value",
            listed(untimed, 3)));
    }
    const std::string outcome = regressions == 0
                                    ? "The gate found no regression. "
                                    : "The gate found " + counted(regressions, "regression") + ". ";
    return {
        "Regressions",
        fmt::format("{} by more than {:g}%", worse_in(*changes.metric), 100 * *changes.tolerance),
        {},
        notes,
        outcome + reach_sentence(changes) + strict_sentence(changes)};
}

}  // namespace coppice::results
