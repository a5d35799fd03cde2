// The one test of whether a method is slower in one build than in another.
#pragma once

#include <coppice/results/analysis/series.hpp>

namespace coppice::results {

// One round of one instance in both builds.
struct Timing {
    double before = 0;
    double after = 0;
    bool is_bound = false;  // the new search was stopped, so `after` is a lower bound
    bool is_exact = false;  // both are counts that would repeat, so they need no test
};

// By instance, each with at least one round.
using Timings = std::vector<std::vector<Timing>>;

// Of the rounds that `before` completed.
Timings timings_of(const Series& before, const Series& after, const Metric& metric);

// The geometric mean of new time over old. None without timings.
std::optional<double> slowdown_of(const Timings& timings);

// For the claim that the slowdown exceeds the factor `margin`. It is monotone: a longer new time
// never takes a slowdown away. In a t test it would, as that time also raises the variance.
double p_of_slowdown(const Timings& timings, double margin);

// The smallest slowdown of every instance that would give a p-value below `level`, in this noise.
std::optional<double> least_slowdown_found(const Timings& timings, double margin, double level);

// Whether the timings show that the mean slowdown of these instances is within `allowed`.
bool rule_out_slowdown(const Timings& timings, double allowed);

}  // namespace coppice::results
