#include <coppice/results/analysis/comparison.hpp>

#include <algorithm>

namespace coppice::results {
namespace {

// What a winner's own stopped searches are assumed to have needed, as a multiple of their bound.
constexpr double stop_penalty = 10;

// The baseline's sample, and the candidate's.
using Pairs = std::vector<std::pair<Sample, Sample>>;

// A stopped cell is not run again. Its bound stands in for later rounds, but only against a value
// so far below it that noise cannot be why it stopped.
const Sample* sample_in(const Cell& cell, int round, const Sample& other, const Metric& metric) {
    if (cell.rounds.contains(round)) return &cell.rounds.at(round);
    const Sample& last = cell.rounds.rbegin()->second;
    const bool is_far_above = ratio_of(last.values[metric], other.values[metric]) > 2;
    return last.is_stopped() && !other.is_stopped() && is_far_above ? &last : nullptr;
}

Pairs pairs_by_round(const Cell& baseline, const Cell& candidate, const Metric& metric) {
    if (baseline.overall.has_failed() || candidate.overall.has_failed()) {
        return {{baseline.overall, candidate.overall}};
    }
    Pairs pairs;
    for (const auto& [round, own] : baseline.rounds) {
        const Sample* other = sample_in(candidate, round, own, metric);
        if (other) pairs.emplace_back(own, *other);
    }
    for (const auto& [round, own] : candidate.rounds) {
        const Sample* other = sample_in(baseline, round, own, metric);
        if (other && !baseline.rounds.contains(round)) pairs.emplace_back(*other, own);
    }
    return pairs;
}

Pairs pair_up(Comparison& comparison) {
    Pairs pairs;
    std::pair<const Cell*, const Cell*> cells;
    for (const auto& [instance, cell] : comparison.baseline->cells) {
        const auto other = comparison.candidate->cells.find(instance);
        if (other == comparison.candidate->cells.end()) continue;
        cells = {&cell, &other->second};
        pairs.emplace_back(cell.overall, other->second.overall);
        comparison.baseline_solved += cell.overall.outcome == Outcome::solved;
        comparison.candidate_solved += other->second.overall.outcome == Outcome::solved;
    }
    comparison.by_round = pairs.size() == 1;
    if (!comparison.by_round) return pairs;
    return pairs_by_round(*cells.first, *cells.second, *comparison.metric);
}

// The pairs as one side would have to defend them.
struct Side {
    bool disqualified = false;
    bool solved_fewer = false;
    GeometricMean lead_when_charged;  // the other's value over its own, its stops at the penalty
    double total = 0;
    bool stopped = false;
    bool stopped_without_bound = false;

    void add(const Sample& own, const Sample& other, const Metric& metric) {
        stopped_without_bound |= own.is_stopped() && !own.values[metric];
        const std::optional<double> lead = ratio_of(other.values[metric], own.values[metric]);
        if (!lead) return;
        lead_when_charged.add(*lead / (own.is_stopped() ? stop_penalty : 1));
        total += *own.values[metric];
        stopped |= own.is_stopped();
    }
};

Bound bound_of(const Side& baseline, const Side& candidate) {
    if (baseline.stopped) return candidate.stopped ? Bound::mixed : Bound::at_least;
    return candidate.stopped ? Bound::at_most : Bound::exact;
}

void adjust_for(const Side& leader, Comparison& comparison, double margin) {
    const GeometricMean& lead = leader.lead_when_charged;
    if (!leader.disqualified && !leader.solved_fewer && !leader.stopped_without_bound &&
        lead.value() > 1) {
        comparison.adjusted_p = std::max(comparison.p_value, lead.p_value(margin));
    }
    if (comparison.verdict() == Verdict::unclear && comparison.p_value < significance) {
        comparison.doubt = leader.disqualified   ? Doubt::failures
                           : leader.solved_fewer ? Doubt::solved_fewer
                                                 : Doubt::own_limits;
    }
}

}  // namespace

Verdict Comparison::verdict() const {
    if (adjusted_p >= significance) return Verdict::unclear;
    return speedup > 1 ? Verdict::faster : Verdict::slower;
}

std::optional<double> Comparison::efficiency() const {
    if (!speedup) return std::nullopt;
    return *speedup * baseline->method.workers() / candidate->method.workers();
}

Comparison compare_series(const Series& baseline, const Series& candidate, const Metric& metric,
                          double margin) {
    Comparison result{&baseline, &candidate, &metric};
    const Pairs pairs = pair_up(result);
    Side baseline_side{baseline.disqualified, result.baseline_solved < result.candidate_solved};
    Side candidate_side{candidate.disqualified, result.candidate_solved < result.baseline_solved};
    PerMetric<GeometricMean> ratios;
    for (const auto& [a, b] : pairs) {
        if (a.has_failed() || b.has_failed()) {
            ++result.failed;
            continue;
        }
        result.censored += a.is_stopped() || b.is_stopped();
        if (a.is_stopped() && b.is_stopped()) {
            ++result.both_stopped;
            continue;
        }
        baseline_side.add(a, b, metric);
        candidate_side.add(b, a, metric);
        if (!a.values[metric] || !b.values[metric]) continue;
        for (const Metric& each : all_metrics) {
            ratios[each].add(ratio_of(a.values[each], b.values[each]));
        }
    }
    result.pairs = ratios[metric].count();
    if (result.pairs == 0) {
        result.bound = result.censored > 0 ? Bound::mixed : Bound::exact;
        return result;
    }
    for (const Metric& each : all_metrics) result.ratios[each] = ratios[each].value();
    result.speedup = ratios[metric].value();
    result.bound = bound_of(baseline_side, candidate_side);
    result.interval = ratios[metric].interval(margin);
    result.total_speedup = baseline_side.total / candidate_side.total;
    result.p_value = ratios[metric].p_value(margin);
    adjust_for(result.speedup > 1 ? candidate_side : baseline_side, result, margin);
    return result;
}

void correct_together(const std::vector<Comparison*>& comparisons) {
    std::vector<double> p_values(comparisons.size());
    std::ranges::transform(comparisons, p_values.begin(), &Comparison::adjusted_p);
    p_values = holm(p_values);
    for (std::size_t i = 0; i < comparisons.size(); ++i) {
        Comparison& comparison = *comparisons[i];
        const Verdict alone = comparison.verdict();
        comparison.adjusted_p = p_values[i];
        if (comparison.verdict() != alone) comparison.doubt = Doubt::many_comparisons;
    }
}

}  // namespace coppice::results
