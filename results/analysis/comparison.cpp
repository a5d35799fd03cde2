#include <coppice/results/analysis/comparison.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace coppice::results {
namespace {

// What a winner's own stopped searches are assumed to have needed, as a multiple of their bound.
constexpr double stop_penalty = 10;

struct Pair {
    Sample baseline;
    Sample candidate;
    std::string instance;    // none for a pair of rounds
    std::size_t rounds = 1;  // behind the side that has fewer
};

using Pairs = std::vector<Pair>;

bool gives_ratio(const Sample& a, const Sample& b, const Metric& metric) {
    return a.values[metric] && b.values[metric] && !(a.is_stopped() && b.is_stopped());
}

// A bound stands in for later rounds only against a value so far below it that noise cannot be why
// the search stopped. But no round of a randomised rival may be left out for being slow.
Pairs pairs_by_round(const Cell& baseline, const Cell& candidate, const Metric& metric) {
    if (baseline.overall.has_failed() || candidate.overall.has_failed()) {
        return {{baseline.overall, candidate.overall}};
    }
    const auto is_far_above = [&](const Sample& bound, const Sample& other) {
        if (baseline.is_randomised || candidate.is_randomised) return true;
        return !other.is_stopped() && ratio_of(bound.values[metric], other.values[metric]) > 2;
    };
    Pairs pairs;
    for (const auto& [a, b, a_stands_in, b_stands_in] : pair_rounds(baseline, candidate)) {
        if (!a || !b || (a_stands_in && !is_far_above(*a, *b)) ||
            (b_stands_in && !is_far_above(*b, *a)))
            continue;
        pairs.push_back({*a, *b});
    }
    return pairs;
}

bool are_builds(const Comparison& comparison) {
    const Method& baseline = comparison.baseline->method;
    const Method& candidate = comparison.candidate->method;
    return baseline != candidate &&
           baseline.without(build_setting) == candidate.without(build_setting);
}

// In a race, builds are timed back to back, so the ratio within a round is free of the machine's
// changes of speed, which the ratio of two medians is not.
Sample paired_by_round(const Cell& baseline, const Cell& candidate) {
    Sample sample = candidate.overall;
    if (std::max(baseline.overall.outcome, sample.outcome) != Outcome::solved) return sample;
    for (const Metric& metric : all_metrics) {
        const std::vector<double> logs = log_ratios_by_round(candidate, baseline, metric);
        if (logs.empty()) continue;
        sample.values[metric] = *baseline.overall.values[metric] * std::exp(median(logs));
    }
    return sample;
}

Pairs pair_up(Comparison& comparison, const Instances* only) {
    Pairs pairs;
    std::pair<const Cell*, const Cell*> cells;
    const bool is_race =
        are_builds(comparison) && !were_timed_apart(*comparison.baseline, *comparison.candidate);
    for (const auto& [instance, cell] : comparison.baseline->cells) {
        const auto other = comparison.candidate->cells.find(instance);
        if (other == comparison.candidate->cells.end()) continue;
        if (only && !only->contains(instance)) continue;
        cells = {&cell, &other->second};
        pairs.push_back({cell.overall,
                         is_race ? paired_by_round(cell, other->second) : other->second.overall,
                         instance, std::min(cell.rounds.size(), other->second.rounds.size())});
        comparison.baseline_solved += cell.overall.outcome == Outcome::solved;
        comparison.candidate_solved += other->second.overall.outcome == Outcome::solved;
    }
    comparison.by_round = pairs.size() == 1;
    if (!comparison.by_round) return pairs;
    return pairs_by_round(*cells.first, *cells.second, *comparison.metric);
}

// The pairs from one side's point of view, with its own stopped searches counted against it.
struct Side {
    bool solved_fewer = false;
    std::vector<double> leads;  // the other's value over its own, its stops at the penalty
    double total = 0;
    bool stopped = false;
    bool stopped_without_bound = false;

    void add(const Sample& own, const Sample& other, const Metric& metric) {
        stopped_without_bound |= own.is_stopped() && !own.values[metric];
        const std::optional<double> lead = ratio_of(other.values[metric], own.values[metric]);
        if (!lead) return;
        // A node limit can stop a search long before the other ends, which is no lead at all.
        leads.push_back(own.is_stopped() ? std::min(*lead, 1.0) / stop_penalty : *lead);
        total += *own.values[metric];
        stopped |= own.is_stopped();
    }
};

Bound bound_of(const Side& baseline, const Side& candidate) {
    if (baseline.stopped) return candidate.stopped ? Bound::mixed : Bound::at_least;
    return candidate.stopped ? Bound::at_most : Bound::exact;
}

// The p-value of a lead beyond the factor `margin`.
double p_of_lead(const std::vector<double>& leads, double margin) {
    GeometricMean mean;
    for (const double lead : leads) mean.add(lead);
    return mean.value() > 1 ? mean.p_value(margin) : 1;
}

// Rare long delays mislead the t test in two ways. Delays in the sample can create a lead, so the
// lead must survive without its best tenth. Delays that the sample missed do not show in its
// variance, so the lead must also exceed an allowance, which shrinks with more pairs and rounds.
// Where the pairs are seeds, their long runs are no delays, but the very thing that is compared.
double p_despite_hold_ups(std::vector<double> leads, std::size_t rounds, double margin,
                          bool are_seeds) {
    const double allowance =
        std::min(0.05, 0.2 / std::sqrt(leads.size())) / (rounds < 3 ? 1 : rounds);
    const double beyond_allowance = p_of_lead(leads, margin * std::exp(allowance));
    if (are_seeds) return beyond_allowance;
    std::ranges::sort(leads);
    leads.resize(leads.size() - leads.size() / 10);
    return std::max(beyond_allowance, p_of_lead(leads, margin));
}

// Each check can only raise the p-value. The first that removes the verdict is kept as `doubt`.
void adjust_for(const Side& leader, std::size_t rounds, double margin, Comparison& comparison) {
    comparison.adjusted_p = comparison.p_value;
    const auto apply = [&](Doubt doubt, double p) {
        if (comparison.adjusted_p < significance && p >= significance) comparison.doubt = doubt;
        comparison.adjusted_p = std::max(comparison.adjusted_p, p);
    };
    const Standing standing = comparison.leader().standing;
    apply(Doubt::failures, standing == Standing::failed ? 1 : 0);
    apply(Doubt::disputes, standing == Standing::disputed ? 1 : 0);
    apply(Doubt::solved_fewer, leader.solved_fewer ? 1 : 0);
    apply(Doubt::own_limits, leader.stopped_without_bound ? 1 : p_of_lead(leader.leads, margin));
    if (!comparison.metric->is_time) return;
    // Only a veto: with few pairs, the correction for many comparisons would make it cost verdicts
    // on leads far beyond the allowance.
    const bool are_seeds = comparison.by_round && (comparison.baseline->is_randomised() ||
                                                   comparison.candidate->is_randomised());
    const double despite = p_despite_hold_ups(leader.leads, rounds, margin, are_seeds);
    if (comparison.adjusted_p < significance && despite >= significance)
        apply(Doubt::hold_ups, despite);
}

// What the rows of a table have in common.
struct Basis {
    const Instances* given = nullptr;  // null for all
    Instances paired;                  // those that give some row a ratio
};

// Where both sides stopped, the pair says nothing about which is faster, and no test sees it. But
// leaving out the instances that only other rows solved would flatter this row beside them.
void add_ties(const Pairs& pairs, const Basis& basis, Comparison& result,
              PerMetric<GeometricMean>& ratios, Side& baseline, Side& candidate) {
    const Metric& metric = *result.metric;
    for (const auto& [a, b, instance, rounds] : pairs) {
        if (!a.is_stopped() || !b.is_stopped() || !basis.paired.contains(instance)) continue;
        --result.both_stopped;
        ++result.tied;
        for (const Metric& each : all_metrics) {
            if (ratios[each].count() > 0) ratios[each].add(1);
        }
        for (Side* side : {&baseline, &candidate}) {
            side->total += a.values[metric].value_or(0);
            side->stopped = true;
        }
    }
}

Comparison compare_on(const Basis& basis, const Series& baseline, const Series& candidate,
                      const Metric& metric) {
    Comparison result{&baseline, &candidate, &metric};
    result.timed_apart = metric.is_time && were_timed_apart(baseline, candidate);
    result.timed_unalike = metric.is_time && were_timed_unalike(baseline, candidate);
    const double margin = std::max(metric.resolution, result.timed_apart ? baseline.drift : 1);
    const Pairs pairs = pair_up(result, basis.given);
    Side baseline_side{result.baseline_solved < result.candidate_solved};
    Side candidate_side{result.candidate_solved < result.baseline_solved};
    PerMetric<GeometricMean> ratios;
    std::size_t fewest_rounds = std::numeric_limits<std::size_t>::max();
    for (const auto& [a, b, instance, rounds] : pairs) {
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
        if (!gives_ratio(a, b, metric)) continue;
        fewest_rounds = std::min(fewest_rounds, rounds);
        for (const Metric& each : all_metrics) {
            ratios[each].add(ratio_of(a.values[each], b.values[each]));
        }
    }
    if (ratios[metric].count() == 0) {
        result.bound = result.censored > 0 ? Bound::mixed : Bound::exact;
        return result;
    }
    result.speedup = ratios[metric].value();
    if (!are_builds(result) && !result.timed_unalike) {
        result.p_value = ratios[metric].p_value(margin);
        adjust_for(result.speedup > 1 ? candidate_side : baseline_side, fewest_rounds, margin,
                   result);
    }

    add_ties(pairs, basis, result, ratios, baseline_side, candidate_side);
    result.pairs = ratios[metric].count();
    result.lacks_instances = result.pairs < basis.paired.size();
    for (const Metric& each : all_metrics) result.ratios[each] = ratios[each].value();
    result.speedup = ratios[metric].value();
    result.bound = bound_of(baseline_side, candidate_side);
    result.interval = ratios[metric].interval(margin);
    result.total_speedup = baseline_side.total / candidate_side.total;
    return result;
}

}  // namespace

const Series* Comparison::alone_on_vectors() const {
    const auto is_scalar = [](const Series* side) { return side->vector_path == "scalar"; };
    if (baseline->method.is_program() || candidate->method.is_program()) return nullptr;
    if (baseline->method.simd() != candidate->method.simd()) return nullptr;
    if (is_scalar(baseline) == is_scalar(candidate)) return nullptr;
    return is_scalar(baseline) ? candidate : baseline;
}

std::optional<double> Comparison::efficiency() const {
    if (!speedup) return std::nullopt;
    return *speedup * baseline->method.workers() / candidate->method.workers();
}

std::vector<NodeChange> node_changes_of(const Comparison& comparison) {
    std::vector<NodeChange> changes;
    for (const auto& [instance, cell] : comparison.candidate->cells) {
        const auto old = comparison.baseline->cells.find(instance);
        if (old == comparison.baseline->cells.end()) continue;
        const std::optional<std::uint64_t>& before = old->second.exact_nodes;
        if (before && cell.exact_nodes && before != cell.exact_nodes) {
            changes.push_back({instance, *before, *cell.exact_nodes});
        }
    }
    return changes;
}

Comparison compare_series(const Series& baseline, const Series& candidate, const Metric& metric) {
    return compare_on({}, baseline, candidate, metric);
}

std::vector<Comparison> compare_rows(const Series& baseline,
                                     const std::vector<const Series*>& candidates,
                                     const Instances& instances, const Metric& metric) {
    Basis basis{&instances};
    for (const Series* candidate : candidates) {
        for (const auto& [instance, cell] : candidate->cells) {
            const auto own = baseline.cells.find(instance);
            if (own == baseline.cells.end() || !instances.contains(instance)) continue;
            if (gives_ratio(own->second.overall, cell.overall, metric))
                basis.paired.insert(instance);
        }
    }
    std::vector<Comparison> rows(candidates.size());
    std::ranges::transform(candidates, rows.begin(), [&](const Series* candidate) {
        return compare_on(basis, baseline, *candidate, metric);
    });
    return rows;
}

void correct_together(const std::vector<Comparison*>& comparisons) {
    std::vector<double*> p_values;
    for (Comparison* one : comparisons) {
        if (one->adjusted_p < significance) one->doubt = Doubt::many_comparisons;
        p_values.push_back(&one->adjusted_p);
    }
    holm(p_values);
    for (Comparison* one : comparisons) {
        if (one->adjusted_p < significance) one->doubt = Doubt::none;
    }
}

}  // namespace coppice::results
