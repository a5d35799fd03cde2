// Two methods on the same instances: the paired speedup, and whether it deserves a verdict.
#pragma once

#include <coppice/results/analysis/series.hpp>

#include <vector>

namespace coppice::results {

// Which way a speedup errs, given that a stopped search would have cost more.
enum class Bound { exact, at_least, at_most, mixed };
enum class Verdict { faster, slower, unclear };

// Why whoever is ahead may still not be called the winner.
enum class Doubt { none, failures, disputes, solved_fewer, own_limits, hold_ups, many_comparisons };

inline std::string_view name_of(Bound bound) {
    return std::array{"exact", "at-least", "at-most", "mixed"}[static_cast<int>(bound)];
}
inline std::string_view name_of(Verdict verdict) {
    return std::array{"faster", "slower", "unclear"}[static_cast<int>(verdict)];
}

inline Verdict verdict_of(double p_value, std::optional<double> speedup) {
    if (p_value >= significance) return Verdict::unclear;
    return speedup > 1 ? Verdict::faster : Verdict::slower;
}

// Every ratio is the baseline's over the candidate's: above 1 favours the candidate.
struct Comparison {
    const Series* baseline = nullptr;
    const Series* candidate = nullptr;
    const Metric* metric = &time_metric;  // of the speedup and the verdict
    bool by_round = false;                // they share one instance, so its rounds are the pairs

    std::size_t pairs = 0;            // those behind the speedup
    std::size_t censored = 0;         // where either side stopped at a limit
    std::size_t both_stopped = 0;     // of those, the ones left out for that
    std::size_t tied = 0;             // and the ones kept, as a ratio of 1, for the table's sake
    std::size_t failed = 0;           // left out for a crash or a wrong answer
    std::size_t baseline_solved = 0;  // of the instances that both were given
    std::size_t candidate_solved = 0;

    bool lacks_instances = false;  // other rows of its table have more, so it is not ranked

    bool timed_apart = false;    // in different sittings, so the interval allows for their drift
    bool timed_unalike = false;  // one side fresh and the other repeated

    std::optional<double> speedup;
    Bound bound = Bound::exact;
    std::optional<Interval> interval;
    std::optional<double> total_speedup;
    PerMetric<std::optional<double>> ratios;  // over the same pairs

    double p_value = 1;     // of the plain test
    double adjusted_p = 1;  // once every rule is applied: the verdict rests on it
    Doubt doubt = Doubt::none;

    Verdict verdict() const { return verdict_of(adjusted_p, speedup); }

    // The side that the speedup favours.
    const Series& leader() const { return speedup > 1 ? *candidate : *baseline; }

    // The side that ran on vectors, if the other did not and `simd` is not what they differ in.
    const Series* alone_on_vectors() const;

    // The speedup per worker, as a share of the ideal.
    std::optional<double> efficiency() const;
};

struct NodeChange {
    std::string instance;
    std::uint64_t old_nodes = 0;  // the baseline's
    std::uint64_t new_nodes = 0;
};

// Where both sides have exact node counts, and those differ.
std::vector<NodeChange> node_changes_of(const Comparison& comparison);

// The verdict is that of a lone comparison until correct_together() has seen it. Two builds of one
// method get theirs from gate.hpp instead.
Comparison compare_series(const Series& baseline, const Series& candidate, const Metric& metric);

// The same for the rows of one table, which all rest on those of `instances` that give any of them
// a pair.
std::vector<Comparison> compare_rows(const Series& baseline,
                                     const std::vector<const Series*>& candidates,
                                     const Instances& instances, const Metric& metric);

// Limits the chance of any false verdict among them to 5%.
void correct_together(const std::vector<Comparison*>& comparisons);

}  // namespace coppice::results
