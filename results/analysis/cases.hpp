// A run's records, sorted: case -> point of the sweep -> method -> instance -> round.
#pragma once

#include <coppice/results/analysis/series.hpp>
#include <coppice/results/model/run.hpp>

#include <memory>

namespace coppice::results {

struct Point {
    Settings parameters;
    Settings swept;              // those of the parameters that the case sweeps
    std::string label;           // "n=12"; empty unless the case is swept
    std::vector<Series> series;  // in ladder order, then by options, engine, depth and workers
    std::size_t instances = 0;   // that differ
    std::size_t copies = 0;      // further instances, each equal to one of those
    int rounds = 0;              // the most that any of them had

    // Null if the point has no record of it.
    const Series* find(const Method& method) const;
};

struct InstanceFacts {
    std::string label;                         // its file's name, or "#3" for its index
    std::optional<ObjectiveValue> best_known;  // of the objectives in the run and in the suite
    Promises promises = {};
};

struct CaseResults {
    CaseInfo info;
    std::optional<std::string> family;  // none for instances from files
    std::vector<Point> points;          // in rising order; none if the case has no record yet
    std::size_t instances = 0;
    std::size_t copies = 0;
    std::map<std::string, InstanceFacts> facts;  // by instance
    std::optional<std::string> baseline_build;   // if the run is a race of builds
};

// Shared, so that a value that holds it and points into it can be copied.
using Cases = std::shared_ptr<const std::vector<CaseResults>>;

// `drift` is that of the machine's speed between the sittings; by default, as the run measured it.
Cases cases_of(const Run& run, std::optional<double> drift = std::nullopt);

// Throws UserError if the metric is one that the run was not asked to measure.
void check_measured(const Metric& metric, const Run& run);

}  // namespace coppice::results
