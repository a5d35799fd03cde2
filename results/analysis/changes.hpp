// What differs between two runs of the same cells.
#pragma once

#include <coppice/results/analysis/cases.hpp>
#include <coppice/results/analysis/comparison.hpp>

namespace coppice::results {

struct NodeChange {
    std::string instance;
    std::uint64_t old_nodes = 0;
    std::uint64_t new_nodes = 0;
};

// One method at one point, with the old run as the baseline.
struct Change {
    const Point* point = nullptr;  // the new run's
    Comparison comparison;
    std::vector<NodeChange> node_changes;
    bool newly_fails = false;
    bool is_regression = false;  // given a tolerance: it is slower by more, or newly fails
};

struct CaseChanges {
    const CaseInfo* info = nullptr;
    std::vector<Change> changes;  // at least one

    bool nodes_changed() const;
};

// It does not point into the runs.
struct Changes {
    Cases old_results;
    Cases new_results;
    std::optional<double> drift;  // a factor, from 1
    std::optional<double> tolerance;
    std::vector<CaseChanges> cases;
    std::vector<std::string> warnings;

    bool has_regression() const;
};

// `tolerance` is 0.05 for 5%. Throws UserError if the runs have no cell in common.
Changes analyse_changes(const Run& old_run, const Run& new_run, std::optional<double> tolerance);

}  // namespace coppice::results
