// How narrow a run's intervals are, and where more rounds would narrow them. Nothing here looks at
// where an interval lies, so a run never stops because a test came out significant.
#pragma once

#include <coppice/results/analysis/groups.hpp>

namespace coppice::results {

// Of all the comparisons at one point.
struct Precision {
    // In rising priority: a point takes the highest state of its comparisons.
    enum class State { reached, needs_instances, needs_rounds };

    const Point* point = nullptr;
    std::optional<double> widest;  // 0.02 for an interval of ±2%
    State state = State::reached;

    // How many to add before the next look. Each look is a chance to stop on a lucky estimate.
    int rounds_to_add() const { return state == State::needs_rounds ? 1 + point->rounds / 4 : 0; }
};

// For each point at which some comparison has a pair. Unless a precision is asked for, such as
// 0.02, every point needs rounds.
std::vector<Precision> precision_of(const Groups& groups, std::optional<double> asked);

}  // namespace coppice::results
