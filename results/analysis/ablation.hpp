// What each of a strategy's rules is worth, from the times of its subsets of rules.
// docs/results.md gives the method.
#pragma once

#include <coppice/results/analysis/cases.hpp>
#include <coppice/results/analysis/comparison.hpp>

namespace coppice::results {

// A gain: above 1, the search is that many times as fast, or enters that many times fewer nodes.
struct Effect {
    std::optional<double> factor;  // none if a subset is missing, or if limits leave it open
    std::optional<Interval> interval;
    Bound bound = Bound::exact;
    double adjusted_p = 1;

    Verdict verdict() const;
};

enum class Role { pays, redundant, costs, unclear };

inline std::string_view name_of(Role role) {
    return std::array{"pays", "redundant", "costs", "unclear"}[static_cast<int>(role)];
}

struct RuleEffects {
    std::string rule;
    Effect alone;  // over no rule
    Effect last;   // all, over all but this one
    Effect share;  // its Shapley value in log time
    Effect node_share;
    Role role = Role::unclear;
    std::vector<std::string> made_redundant_by;  // each on its own; if none, by the rest together
    std::optional<RuleCounts> counts;
};

// Of one strategy in one setting, at one point.
struct Ablation {
    const Point* point = nullptr;
    const Series* all_on = nullptr;
    const Metric* metric = &time_metric;
    std::vector<RuleEffects> rules;
    Effect whole;  // all, over none
    std::size_t pairs = 0;
    bool by_round = false;
    bool has_every_subset = true;
    bool has_stops = false;
    bool has_failures = false;
    bool timed_apart = false;    // in different sittings, so the intervals allow for their drift
    bool timed_unalike = false;  // some subsets fresh and others repeated

    std::vector<std::string> counted_on;  // the instances, whose counts are summed
    bool counted_whole_tree = true;

    std::string counted_searches() const {
        return counted_on.size() == 1 ? "one search"
                                      : std::to_string(counted_on.size()) + " searches";
    }
};

// With the verdicts corrected together.
std::vector<Ablation> ablations_of(const CaseResults& results, const std::vector<Profile>& profiles,
                                   const Metric& metric);

// Of at least one: the first at the last point where every rule has a share, or else an interval.
const Ablation& deciding_ablation(const std::vector<Ablation>& ablations);

}  // namespace coppice::results
