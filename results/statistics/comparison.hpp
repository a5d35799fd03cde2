// Two methods on the same instances: the paired speedup, and whether it deserves a verdict.
#pragma once

#include <coppice/results/statistics/study.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace coppice::results {

// Which way a speedup errs, given that a stopped search would have taken longer.
enum class Bound { exact, at_least, at_most, mixed };
enum class Verdict { faster, slower, unclear };

// Why whoever is ahead may still not be called the winner.
enum class Doubt { none, failures, solved_fewer, own_limits, many_comparisons };

std::string_view name_of(Bound bound);
std::string_view name_of(Verdict verdict);

// Every ratio is the baseline's over the candidate's: above 1 favours the candidate.
struct Comparison {
    const Series* baseline = nullptr;
    const Series* candidate = nullptr;
    bool by_round = false;  // they share one instance, so its rounds are the pairs

    std::size_t pairs = 0;            // those behind the speedup
    std::size_t censored = 0;         // where either side stopped at a limit
    std::size_t both_stopped = 0;     // of those, the ones left out for that
    std::size_t failed = 0;           // left out for a crash or a wrong answer
    std::size_t baseline_solved = 0;  // of the instances that both were given
    std::size_t candidate_solved = 0;

    std::optional<double> speedup;
    Bound bound = Bound::exact;
    std::optional<Interval> interval;
    std::optional<double> total_speedup;
    std::optional<double> node_ratio;

    double p_value = 1;   // of the plain test
    double evidence = 1;  // the p-value that the verdict rests on, once every rule is applied
    Doubt doubt = Doubt::none;
    Verdict verdict = Verdict::unclear;
};

// A difference within the factor `margin` counts for nothing. The verdict is that of a lone
// comparison until correct_together() has seen it.
Comparison compare_series(const Series& baseline, const Series& candidate, double margin = 1);

// Holds the chance of any false verdict among them to 5%.
void correct_together(const std::vector<Comparison*>& family);

}  // namespace coppice::results
