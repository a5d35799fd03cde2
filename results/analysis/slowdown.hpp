// Whether one method became slower between two runs. Every test here is monotone: a longer new
// time never takes a slowdown away. A t test would, as that time also raises the variance.
#pragma once

#include <optional>
#include <vector>

namespace coppice::results {

// One round of one instance in both runs.
struct Timing {
    double before = 0;
    double after = 0;
    bool is_bound = false;  // the new search was stopped, so `after` is a lower bound
    bool is_exact = false;  // both are counts that would repeat, so they need no test
};

// By instance, each with at least one round.
using Timings = std::vector<std::vector<Timing>>;

// The geometric mean of new time over old. None without timings.
std::optional<double> slowdown_of(const Timings& timings);

struct SlowdownTest {
    double margin = 1;  // a slowdown within this factor counts for nothing
    double level = 0;   // the chance of a false alarm

    bool finds(const Timings& timings) const;

    // Whether the timings show, at the level `significance`, that any slowdown is within `allowed`.
    static bool rules_out(double allowed, const Timings& timings);

    // The smallest slowdown of every instance that the test would detect, given this noise.
    std::optional<double> least_found(const Timings& timings) const;
};

}  // namespace coppice::results
