// Who is faster, by how much, how sure that is, and what of it to show. Exporters and plots only
// set it out. docs/results.md gives the method.
#pragma once

#include <coppice/results/analysis/ablation.hpp>
#include <coppice/results/analysis/conclusion.hpp>
#include <coppice/results/analysis/gate.hpp>
#include <coppice/results/analysis/highlights.hpp>
#include <coppice/results/analysis/instances.hpp>
#include <coppice/results/analysis/precision.hpp>
#include <coppice/results/analysis/quality.hpp>

namespace coppice::results {

struct AnalysisOptions {
    std::optional<std::string> by;        // the name of an axis
    std::optional<std::string> baseline;  // a name along it
    const Metric* metric = &time_metric;
    std::optional<double> tolerance = {};  // of the gate: 0.05 for 5%
    bool is_strict = false;
};

// Groups that are shown to people together, as one table.
struct View {
    // In `other_strategies` each group has only its comparison with the most workers.
    enum class Kind { strategies, parallel, other_strategies, simd, builds };

    Kind kind = Kind::strategies;
    Groups groups;  // at least one
};

struct CaseAnalysis {
    const CaseResults* results = nullptr;
    Groups groups;  // all of them along the analysis's axis
    Highlights highlights;

    // Those groups again; or, without options, an overview of all that varies.
    std::vector<View> views;
    std::vector<Ablation> ablations;           // in an overview, and along `rule`
    std::vector<QualityGroup> quality;         // of the first view
    std::optional<InstanceTable> by_instance;  // along `instance`, in place of all those
    std::vector<PassesRow> passes;             // likewise along `pass`
    std::vector<const Point*> lone_points;     // which no view shows
    std::vector<Precision> precision;          // if the run's stopping rule is about these views

    std::optional<Conclusion> on_strategies;
    std::optional<Conclusion> on_parallel;
    std::optional<Conclusion> on_simd;
    bool parallel_is_of_leader = false;  // at the same point, so the two are one finding

    // The same at every point of a sweep.
    std::vector<Conclusion> sweep_on_strategies;
    std::vector<Conclusion> sweep_on_parallel;
    std::vector<Conclusion> sweep_on_simd;

    bool shows_builds() const { return !views.empty() && views[0].kind == View::Kind::builds; }
};

// It does not point into the run.
struct Analysis {
    Cases results;
    const Metric* metric = &time_metric;
    std::optional<StoppingRule> stopping_rule;       // if it is about these views
    std::optional<std::string> instruction_counter;  // the run's
    Axis axis;  // as asked, or the first of build, strategy, engine, threads and simd that varies
    std::vector<CaseAnalysis> cases;  // without those that lack the baseline asked for
    std::vector<std::string> warnings;
    std::optional<Gate> gate;  // for two runs, and for a race with a tolerance
};

// Throws UserError if the run has no such axis or metric, or nothing by the baseline's name.
// A tolerance needs a race, and compares its own build with the baseline build.
Analysis analyse(const Run& run, const AnalysisOptions& options = {});

// The old run is the baseline, whatever axis or baseline the options name.
Analysis analyse_two(const Run& old_run, const Run& new_run, const AnalysisOptions& options = {});

}  // namespace coppice::results
