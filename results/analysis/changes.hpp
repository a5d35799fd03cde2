// What differs between two runs of the same cells, or between two builds in one run.
#pragma once

#include <coppice/results/analysis/cases.hpp>
#include <coppice/results/analysis/comparison.hpp>
#include <coppice/results/analysis/gate.hpp>

namespace coppice::results {

// One method at one point, with the old run as the baseline.
struct Change {
    const Point* point = nullptr;  // the new run's
    Comparison comparison;
    std::vector<NodeChange> node_changes;
    Judgement judgement;
};

struct CaseChanges {
    const CaseResults* results = nullptr;  // the new run's
    std::vector<Change> changes;           // at least one
};

// One method at one point of the old run, whether or not the new run has it.
struct JudgedRow {
    const CaseInfo* info = nullptr;
    const Point* point = nullptr;
    Method method;
    Judgement judgement;
};

// It does not point into the runs.
struct Changes {
    Cases old_results;
    Cases new_results;
    std::optional<double> drift;  // a factor, from 1
    std::optional<double> tolerance;
    const Metric* metric = &time_metric;
    std::optional<std::string> old_build;            // if the two are builds in one run
    std::optional<std::string> instruction_counter;  // the new side's
    std::vector<CaseChanges> cases;
    std::vector<JudgedRow> rows;
    std::vector<std::string> warnings;
    bool is_strict = false;  // undecided rows fail the gate, and the report names them

    // Without a tolerance there is no gate, and only a changed answer counts.
    bool counts(const Judgement& judgement) const;
    bool has_regression() const;

    // The rows that passed the gate, but in which it cannot rule out a slowdown past the tolerance.
    std::vector<const JudgedRow*> undecided() const;

    // The rows with the smallest and the largest detectable slowdown. Null if none has a value.
    std::pair<const JudgedRow*, const JudgedRow*> sharpest_and_bluntest() const;
};

// `tolerance` is 0.05 for 5%. Throws UserError if the runs have no cell in common.
Changes analyse_changes(const Run& old_run, const Run& new_run, std::optional<double> tolerance,
                        const Metric& metric = time_metric);

// Of a race: the build that made it, against the baseline build.
Changes analyse_race(const Run& run, std::optional<double> tolerance,
                     const Metric& metric = time_metric);

}  // namespace coppice::results
