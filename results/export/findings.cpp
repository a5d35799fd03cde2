#include <coppice/base/text.hpp>
#include <coppice/base/units.hpp>
#include <coppice/results/export/findings.hpp>
#include <coppice/results/export/sentences.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

std::string row_name(const JudgedRow& row) {
    return row.info->name + ": " +
           describe_at(row.before->method.without(build_setting), *row.point);
}

// The answer itself, where the two have the same count or objective.
std::string answer_text(const Claim& claim, const Claim& other) {
    const auto& [solutions, objective] = claim.tally;
    if (claim.rejection) return "a wrong answer";
    if (claim.tally == other.tally && !other.rejection) return '"' + claim.summary + '"';
    const std::string hedge = claim.is_complete ? "" : "at least ";
    if (objective) return fmt::format("an objective of {}", to_string(*objective));
    if (traits_of(claim.goal).keeps_solution) return solutions > 0 ? "a solution" : "no solution";
    return hedge + counted(solutions, "solution");
}

// "12%", or from twice as slow, "3.5×".
std::string slowdown_text(double factor) {
    return factor < 2 ? format_percent(factor - 1) : format_significant(factor, 2) + "×";
}

std::string more_of(const Instances& instances) {
    return instances.size() > 1 ? " and " + counted(instances.size() - 1, "more instance") : "";
}

std::string loss_note(const JudgedRow& row, Loss loss, const Instances& instances) {
    constexpr std::array phrases{"changed its answer", "now crashes or answers wrongly",
                                 "now runs out of memory", "now stops at a limit",
                                 "lacks measurements"};
    const std::string& first = *instances.begin();
    std::string note =
        fmt::format("{} {} on {}", row_name(row), phrases[static_cast<int>(loss)], first);
    if (loss == Loss::answer_changed) {
        const auto& [before, after] = row.answers.at(first);
        note +=
            fmt::format(" ({} became {})", answer_text(before, after), answer_text(after, before));
    }
    return note + more_of(instances) + '.';
}

// "slower", or "worse in memory".
std::string worse_in(const Metric& metric) {
    return metric == time_metric ? "slower" : fmt::format("worse in {}", metric.noun);
}

std::string reach_sentence(const Gate& gate, const Metric& metric) {
    std::vector<const JudgedRow*> timed;
    for (const JudgedRow& row : gate.rows) {
        if (row.least_found) timed.push_back(&row);
    }
    const char* const slowdown = metric.is_time ? "slowdown" : "rise";
    if (timed.empty()) {
        return fmt::format("No {} could be compared, so it could not have detected a {}.",
                           metric.is_time ? "times" : "values", slowdown);
    }
    const auto [sharpest, bluntest] = std::ranges::minmax(timed, {}, &JudgedRow::least_found);
    const std::string least = slowdown_text(*sharpest->least_found);
    const std::string most = slowdown_text(*bluntest->least_found);
    return fmt::format(
        "The smallest {} that it could have detected is {}{}.", slowdown, least,
        least == most ? ""
                      : fmt::format(" at best, and {} at worst ({})", most, row_name(*bluntest)));
}

std::string undecided_sentence(const Gate& gate) {
    std::vector<std::string> names;
    std::string advice = "raise the limits, or leave those methods out of the suite";
    for (const JudgedRow* row : gate.undecided()) {
        names.push_back(row_name(*row));
        if (row->timed_unalike) advice = "measure both with this version of Coppice";
        if (!row->slowdown || !row->open_stops.empty() || row->timed_unalike) continue;
        advice = gate.is_race ? "add rounds with run --precision"
                              : "add rounds, or race the builds with run --against";
    }
    if (names.empty()) return "";
    return fmt::format(" It cannot rule out a regression for {}; {}.", listed(names, 3), advice);
}

}  // namespace

Section findings_section(const Gate& gate, const Metric& metric) {
    std::vector<std::string> notes;
    std::vector<std::string> untimed;
    std::vector<std::string> unalike;
    std::size_t regressions = 0;
    for (const JudgedRow& row : gate.rows) {
        regressions += gate.counts(row);
        for (const auto& [loss, instances] : row.losses) {
            if (gate.tolerance || loss == Loss::answer_changed)
                notes.push_back(loss_note(row, loss, instances));
        }
        if (row.is_slower) {
            notes.push_back(fmt::format("{} is {} by {}.", row_name(row), worse_in(metric),
                                        slowdown_text(*row.slowdown)));
        }
        if (gate.tolerance && !row.open_stops.empty()) {
            notes.push_back(
                fmt::format("{} now stops at a time limit near its old time on {}{}, so it may be "
                            "a little slower or may never end.",
                            row_name(row), *row.open_stops.begin(), more_of(row.open_stops)));
        }
        if (row.timed_unalike) {
            unalike.push_back(row_name(row));
        } else if (!row.slowdown && !row.is_regression()) {
            untimed.push_back(row_name(row));
        }
    }
    if (!gate.tolerance)
        return {"Changed answers",
                counted(regressions, "row"),
                {},
                notes,
                "The two runs do not give the same answers."};
    if (!untimed.empty()) {
        notes.push_back(fmt::format(
            "Not compared, because the old {} {}: {}.", gate.is_race ? "build" : "run",
            metric == time_metric ? "solved no instance" : "has no value", listed(untimed, 3)));
    }
    if (!unalike.empty()) {
        notes.push_back(
            fmt::format("Short searches were timed in different ways, so only their answers and "
                        "nodes were checked: {}.",
                        listed(unalike, 3)));
    }
    const std::string outcome = regressions > 0
                                    ? "The gate found " + counted(regressions, "regression") + ". "
                                : gate.undecided().empty() ? "The gate found no regression. "
                                                           : "The gate is undecided. ";
    return {"Regressions",
            fmt::format("{} by more than {:g}%", worse_in(metric), 100 * *gate.tolerance),
            {},
            notes,
            outcome + reach_sentence(gate, metric) + undecided_sentence(gate)};
}

}  // namespace coppice::results
