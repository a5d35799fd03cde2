// Optimisation under a limit: how good the solutions were, and how soon they came.
#pragma once

#include <coppice/results/analysis/groups.hpp>

namespace coppice::results {

// How far the objective falls short of the best known, as a share of that; or else of 1.
double gap_between(const ObjectiveValue& objective, const ObjectiveValue& best_known);

struct Quality {
    const Series* series = nullptr;
    std::size_t at_best = 0;                // instances on which it reached the best known
    std::size_t with_none = 0;              // on which it found no solution
    std::optional<double> mean_gap;         // over those on which it found one
    std::optional<double> seconds_to_best;  // their geometric mean

    // Against the baseline, by instance.
    std::size_t better = 0;
    std::size_t worse = 0;
    double adjusted_p = 1;

    std::string_view verdict() const;  // "better", "worse" or "unclear"
};

struct QualityGroup {
    const Point* point = nullptr;
    std::size_t instances = 0;
    std::vector<Quality> rows;  // the baseline's first
};

// For each group that has objectives and stopped searches, with the verdicts corrected together.
std::vector<QualityGroup> quality_of(const Groups& groups, const CaseResults& results);

}  // namespace coppice::results
