#include <coppice/results/analysis/gate.hpp>
#include <coppice/results/analysis/slowdown.hpp>

#include <algorithm>
#include <climits>

namespace coppice::results {
namespace {

// Within this factor of the time limit, noise alone can stop a search that once finished.
constexpr double near_the_limit = 2;

struct Terms {
    const Metric& metric;
    double drift;
    int rounds_owed;
};

bool has_round(const Cell& cell, Outcome outcome) {
    return std::ranges::any_of(cell.rounds,
                               [&](const auto& round) { return round.second.outcome == outcome; });
}

// A refuted answer of the old build sets no standard for one that completes. But a search that
// overcounts and never ends would refute any answer, and must not pass by that.
std::optional<std::pair<Claim, Claim>> changed_answer(const Cell& before, const Cell& after,
                                                      const Promises& promises) {
    if (!has_round(before, Outcome::solved) && after.overall.outcome == Outcome::solved)
        return std::nullopt;
    for (const Claim& old_claim : before.claims) {
        if (!old_claim.is_complete) continue;
        for (const Claim& claim : after.claims) {
            // What the old build said too is no change.
            const auto repeats = [&](const Claim& one) {
                if (claim.rejection) return one.rejection.has_value();
                return one.is_complete == claim.is_complete &&
                       change_between(one, claim, promises) != Change::answer;
            };
            if (change_between(old_claim, claim, promises) == Change::answer &&
                std::ranges::none_of(before.claims, repeats)) {
                return std::pair(old_claim, claim);
            }
        }
    }
    return std::nullopt;
}

// Of a round that the old build completed.
std::optional<Loss> loss_between(const Sample& before, const Sample& after, const Terms& terms) {
    if (after.has_failed()) return Loss::fails;
    if (after.status == RecordStatus::memory_limit) return Loss::out_of_memory;
    if (after.is_stopped()) {
        const double room =
            ratio_of(after.values[time_metric], before.values[time_metric]).value_or(0);
        const bool may_be_noise = after.status == RecordStatus::time_limit &&
                                  room > 1 / near_the_limit && room < near_the_limit * terms.drift;
        return may_be_noise ? std::nullopt : std::optional(Loss::stopped);
    }
    return before.values[terms.metric] && !after.values[terms.metric] ? std::optional(Loss::missing)
                                                                      : std::nullopt;
}

// Notes in the row what one of its instances has lost.
void judge_cell(JudgedRow& row, const std::string& instance, const Cell& after,
                const Promises& promises, const Terms& terms) {
    const Cell& before = row.before->cells.at(instance);
    std::set<Loss> losses;
    for (const auto& [old_one, new_one, stands_in, new_stands_in] : pair_rounds(before, after)) {
        if (!old_one || stands_in) continue;
        if (!new_one && old_one->round <= terms.rounds_owed) losses.insert(Loss::missing);
        if (!new_one || old_one->outcome != Outcome::solved) continue;
        if (const auto loss = loss_between(*old_one, *new_one, terms)) losses.insert(*loss);
    }
    // A new failure also counts where the old build only stopped, or had fewer rounds.
    if (after.overall.has_failed() && !before.overall.has_failed()) losses.insert(Loss::fails);
    if (const auto change = changed_answer(before, after, promises)) {
        row.answers.emplace(instance, *change);
        losses.insert(Loss::answer_changed);
        if (after.status == RecordStatus::wrong_answer) losses.erase(Loss::fails);
    }
    for (const Loss loss : losses) row.losses[loss].insert(instance);

    // A stop is nothing new only where each build was seen both to finish and to stop.
    const bool is_old_habit =
        has_round(before, Outcome::stopped) && has_round(after, Outcome::solved);
    if (losses.empty() && has_round(before, Outcome::solved) &&
        has_round(after, Outcome::stopped) && !is_old_habit) {
        row.open_stops.insert(instance);
    }
}

}  // namespace

void Gate::judge(const std::vector<CaseResults>& cases, const Metric& metric,
                 const std::map<std::string, int>& rounds_owed) {
    const double doubt = metric.is_time ? drift.value_or(1) : 1;
    std::vector<Timings> timings;
    for (const CaseResults& results : cases) {
        const auto owed = rounds_owed.find(results.info.name);
        const Terms terms{metric, drift.value_or(1),
                          owed == rounds_owed.end() ? INT_MAX : owed->second};
        for (const Point& point : results.points) {
            for (const Series& before : point.series) {
                if (before.method.build() != old_build) continue;
                const Series* found = point.find(before.method.without(build_setting));
                Series after = found ? *found : Series();
                JudgedRow& row = rows.emplace_back(JudgedRow{&results.info, &point, &before});
                for (const auto& [instance, cell] : before.cells) {
                    judge_cell(row, instance, after.cells[instance],
                               results.facts.at(instance).promises, terms);
                }
                row.timed_unalike = metric.is_time && were_timed_unalike(before, after);
                timings.push_back(timings_of(before, after, metric));
            }
        }
    }
    if (!tolerance) return;
    const double allowed = std::max(1 + *tolerance, metric.resolution);
    // One false alarm anywhere fails a CI job, so the rows share the 5%.
    const double level = significance / rows.size();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i].slowdown = slowdown_of(timings[i]);
        rows[i].least_found = least_slowdown_found(timings[i], allowed * doubt, level);
        rows[i].is_slower = p_of_slowdown(timings[i], allowed * doubt) < level;
        rows[i].is_within_tolerance = rows[i].open_stops.empty() && !rows[i].timed_unalike &&
                                      rule_out_slowdown(timings[i], allowed / doubt);
    }
}

bool Gate::counts(const JudgedRow& row) const {
    return tolerance ? row.is_regression() : !row.answers.empty();
}

bool Gate::has_regression() const {
    return std::ranges::any_of(rows, [&](const JudgedRow& row) { return counts(row); });
}

std::vector<const JudgedRow*> Gate::undecided() const {
    std::vector<const JudgedRow*> open;
    for (const JudgedRow& row : rows) {
        const bool is_open = is_strict ? !row.is_within_tolerance : !row.open_stops.empty();
        if (tolerance && !row.is_regression() && is_open) open.push_back(&row);
    }
    return open;
}

void decide_between_builds(const std::vector<Comparison*>& comparisons,
                           std::optional<double> tolerance) {
    for (Comparison* one : comparisons) {
        if (!one->speedup) continue;
        const Metric& metric = *one->metric;
        const double least =
            metric.is_time ? std::min(least_effect, 1 + tolerance.value_or(1)) : metric.resolution;
        const bool is_faster = one->speedup > 1;
        const Series& behind = is_faster ? *one->baseline : *one->candidate;
        one->p_value = p_of_slowdown(timings_of(one->leader(), behind, metric),
                                     least * (one->timed_apart ? behind.drift : 1));
        one->adjusted_p = std::min(one->p_value * comparisons.size(), 1.0);
        if (one->p_value < significance && one->adjusted_p >= significance)
            one->doubt = Doubt::many_comparisons;
        if (!is_faster || one->adjusted_p >= significance) continue;
        if (one->candidate_solved < one->baseline_solved) one->doubt = Doubt::solved_fewer;
        if (one->candidate->standing == Standing::disputed) one->doubt = Doubt::disputes;
        if (one->candidate->standing == Standing::failed) one->doubt = Doubt::failures;
        if (one->doubt != Doubt::none) one->adjusted_p = 1;
    }
}

}  // namespace coppice::results
