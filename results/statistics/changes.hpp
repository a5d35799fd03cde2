// What differs between two runs of the same cells.
#pragma once

#include <coppice/results/statistics/comparison.hpp>

#include <optional>
#include <string>
#include <vector>

namespace coppice::results {

struct NodeChange {
    std::string instance;
    std::uint64_t old_nodes = 0;
    std::uint64_t new_nodes = 0;
};

// One method at one point, with the old run as the baseline. It points into both runs' studies.
struct Change {
    const Study* study = nullptr;  // the new run's
    const Point* point = nullptr;
    Comparison comparison;
    std::vector<NodeChange> nodes;
    bool newly_fails = false;
    bool past_tolerance = false;
};

struct Changes {
    std::vector<Change> all;    // case by case
    std::size_t unmatched = 0;  // series that only one of the runs has
    std::optional<double> drift;
    std::optional<double> tolerance;
};

Changes changes_between(const std::vector<Study>& old_studies,
                        const std::vector<Study>& new_studies, std::optional<double> drift,
                        std::optional<double> tolerance);

// With a tolerance: a method that is slower by more than that, or that has begun to fail.
bool is_regression(const Changes& changes, const Change& change);

}  // namespace coppice::results
