#include <coppice/results/statistics/comparison.hpp>

#include <algorithm>

namespace coppice::results {
namespace {

// What a winner's own stopped searches are assumed to have needed, as a multiple of their bound.
constexpr double stop_penalty = 10;

struct Pair {
    Timing baseline;
    Timing candidate;
};

bool is_stopped(const Timing& timing) { return timing.outcome == Outcome::stopped; }

// A stopped cell is not run again. Its bound stands in for later rounds, but only against a time
// so far below it that noise cannot be why it stopped.
std::optional<Timing> timing_in(const Cell& cell, int round, const Timing& opponent) {
    if (const auto found = cell.rounds.find(round); found != cell.rounds.end())
        return found->second;
    const Timing& last = cell.rounds.rbegin()->second;
    const bool is_far_above = opponent.seconds && last.seconds > 2 * *opponent.seconds;
    return is_stopped(last) && !is_stopped(opponent) && is_far_above ? std::optional(last)
                                                                     : std::nullopt;
}

std::vector<Pair> pairs_by_round(const Cell& baseline, const Cell& candidate) {
    if (std::max(baseline.overall.outcome, candidate.overall.outcome) == Outcome::failed) {
        return {{baseline.overall, candidate.overall}};
    }
    std::vector<Pair> pairs;
    for (const auto& [round, timing] : baseline.rounds) {
        if (const auto other = timing_in(candidate, round, timing))
            pairs.push_back({timing, *other});
    }
    for (const auto& [round, timing] : candidate.rounds) {
        if (baseline.rounds.contains(round)) continue;
        if (const auto other = timing_in(baseline, round, timing))
            pairs.push_back({*other, timing});
    }
    return pairs;
}

std::vector<Pair> pair_up(Comparison& comparison) {
    std::vector<Pair> pairs;
    std::pair<const Cell*, const Cell*> cells;
    for (const auto& [instance, cell] : comparison.baseline->cells) {
        const auto other = comparison.candidate->cells.find(instance);
        if (other == comparison.candidate->cells.end()) continue;
        cells = {&cell, &other->second};
        pairs.push_back({cell.overall, other->second.overall});
        comparison.baseline_solved += pairs.back().baseline.outcome == Outcome::solved;
        comparison.candidate_solved += pairs.back().candidate.outcome == Outcome::solved;
    }
    comparison.by_round = pairs.size() == 1;
    return comparison.by_round ? pairs_by_round(*cells.first, *cells.second) : pairs;
}

// The pairs as one side would have to defend them.
struct Side {
    GeometricMean lead_when_charged;  // the other's time over its own, its stops at the penalty
    double total_seconds = 0;
    bool stopped = false;
    bool stopped_without_time = false;

    void add(const Timing& own, const Timing& other) {
        if (!own.seconds || !other.seconds) {
            stopped_without_time |= is_stopped(own) && !own.seconds;
            return;
        }
        lead_when_charged.add(*other.seconds / *own.seconds / (is_stopped(own) ? stop_penalty : 1));
        total_seconds += *own.seconds;
        stopped |= is_stopped(own);
    }
};

Bound bound_of(const Side& baseline, const Side& candidate) {
    if (baseline.stopped) return candidate.stopped ? Bound::mixed : Bound::at_least;
    return candidate.stopped ? Bound::at_most : Bound::exact;
}

void decide(Comparison& comparison) {
    const bool is_clear = comparison.evidence < significance;
    comparison.verdict = !is_clear                ? Verdict::unclear
                         : comparison.speedup > 1 ? Verdict::faster
                                                  : Verdict::slower;
}

void judge_leader(Comparison& comparison, const Side& side, double margin) {
    const bool is_candidate = comparison.speedup > 1;
    const Series& leader = is_candidate ? *comparison.candidate : *comparison.baseline;
    const bool solved_fewer = is_candidate
                                  ? comparison.candidate_solved < comparison.baseline_solved
                                  : comparison.baseline_solved < comparison.candidate_solved;
    const bool still_leads = side.lead_when_charged.value() > 1 && !side.stopped_without_time;
    const double when_charged = still_leads ? side.lead_when_charged.p_value(margin) : 1;

    const bool may_win = !leader.disqualified && !solved_fewer;
    comparison.evidence = may_win ? std::max(comparison.p_value, when_charged) : 1;
    decide(comparison);
    if (comparison.verdict == Verdict::unclear && comparison.p_value < significance) {
        comparison.doubt = leader.disqualified ? Doubt::failures
                           : solved_fewer      ? Doubt::solved_fewer
                                               : Doubt::own_limits;
    }
}

}  // namespace

std::string_view name_of(Bound bound) {
    switch (bound) {
        case Bound::exact: return "exact";
        case Bound::at_least: return "at-least";
        case Bound::at_most: return "at-most";
        case Bound::mixed: break;
    }
    return "mixed";
}

std::string_view name_of(Verdict verdict) {
    if (verdict == Verdict::unclear) return "unclear";
    return verdict == Verdict::faster ? "faster" : "slower";
}

Comparison compare_series(const Series& baseline, const Series& candidate, double margin) {
    Comparison comparison{.baseline = &baseline, .candidate = &candidate};
    GeometricMean speedup;
    GeometricMean node_ratio;
    Side baseline_side;
    Side candidate_side;
    for (const auto& [a, b] : pair_up(comparison)) {
        if (a.outcome == Outcome::failed || b.outcome == Outcome::failed) {
            ++comparison.failed;
            continue;
        }
        comparison.censored += is_stopped(a) || is_stopped(b);
        if (is_stopped(a) && is_stopped(b)) {
            ++comparison.both_stopped;
            continue;
        }
        baseline_side.add(a, b);
        candidate_side.add(b, a);
        if (!a.seconds || !b.seconds) continue;
        speedup.add(*a.seconds / *b.seconds);
        if (a.nodes && b.nodes) node_ratio.add(*a.nodes / *b.nodes);
    }
    comparison.pairs = speedup.count();
    if (comparison.pairs == 0) {
        comparison.bound = comparison.censored > 0 ? Bound::mixed : Bound::exact;
        return comparison;
    }
    comparison.speedup = speedup.value();
    comparison.bound = bound_of(baseline_side, candidate_side);
    comparison.interval = speedup.interval(margin);
    comparison.total_speedup = baseline_side.total_seconds / candidate_side.total_seconds;
    comparison.node_ratio = node_ratio.value();
    comparison.p_value = speedup.p_value(margin);
    judge_leader(comparison, comparison.speedup > 1 ? candidate_side : baseline_side, margin);
    return comparison;
}

void correct_together(const std::vector<Comparison*>& family) {
    std::vector<double> evidence(family.size());
    std::ranges::transform(family, evidence.begin(), &Comparison::evidence);
    evidence = holm(evidence);
    for (std::size_t i = 0; i < family.size(); ++i) {
        Comparison& comparison = *family[i];
        const Verdict alone = comparison.verdict;
        comparison.evidence = evidence[i];
        decide(comparison);
        if (comparison.verdict != alone) comparison.doubt = Doubt::many_comparisons;
    }
}

}  // namespace coppice::results
