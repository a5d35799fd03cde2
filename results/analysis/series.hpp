// What one method measured on a set of instances, in every metric.
#pragma once

#include <coppice/results/analysis/inference.hpp>
#include <coppice/results/model/metric.hpp>
#include <coppice/results/verdict/claim.hpp>

#include <map>
#include <optional>
#include <set>
#include <string>

namespace coppice::results {

struct Sample {
    Outcome outcome = Outcome::solved;
    PerMetric<std::optional<double>> values;  // positive; lower bounds if stopped, none if failed
    PerMetric<bool> is_exact = {};
    RecordStatus status = RecordStatus::complete;
    int round = 1;  // as its record has it

    bool is_stopped() const { return outcome == Outcome::stopped; }
    bool has_failed() const { return outcome == Outcome::failed; }
};

// One method on one instance, and on its copies.
struct Cell {
    std::map<int, Sample> rounds;
    bool is_randomised = false;  // so each round is a run of its own
    Sample overall;  // the worst outcome; medians, or if stopped minima. If randomised, the medians
    std::vector<Pass> passes;                      // of the first round
    std::optional<std::uint64_t> exact_nodes;      // if every repeat must enter the same nodes
    RecordStatus status = RecordStatus::complete;  // of the round with the worst outcome
    std::vector<Claim> claims;                     // each that differs, once
    std::set<int> sittings;
    std::set<TimedAs> timed;
    std::vector<double> set_up_shares;  // of the time, in each round that tells

    // Also from that round. If several have that outcome, from the one with the median time to its
    // best objective. They are brought forward if that round took longer than `overall`.
    std::optional<ObjectiveValue> objective;
    std::vector<Improvement> improvements;

    std::optional<double> seconds_to_best() const {
        return improvements.empty() ? std::nullopt : std::optional(improvements.back().seconds);
    }
};

// In the whole of a case. Only a sound method can win.
enum class Standing { sound, disputed, failed };

// For the end of a name in a figure.
inline const char* mark_of(Standing standing) {
    return std::array{"", " (disputed)", " (failed)"}[static_cast<int>(standing)];
}

struct Series {
    Method method;
    std::map<std::string, Cell> cells;  // by instance
    Standing standing = Standing::sound;
    std::string vector_path = "scalar";  // unless some search ran on vectors
    bool is_ablated = false;     // it is one of the subsets of an ablation, and lacks a rule
    bool is_superseded = false;  // a later build of an extended run has measured it again
    double drift = 1;            // of the machine's speed between the run's sittings, as a factor

    // Of an outside program.
    std::optional<double> start_up_seconds;
    int instances_in_input = 1;

    bool is_randomised() const;
    bool is_disqualified() const { return standing != Standing::sound; }
    std::size_t count(Outcome outcome) const;
};

using Records = std::vector<const Record*>;

// Where an instance's records go. A copy of an earlier instance adds rounds to that one's cell.
struct Unit {
    std::string instance;
    int earlier_rounds = 0;
};

// Of at least one record, all by one method. `units` has each of their instances.
Series series_of(const Records& records, const std::map<std::string, Unit>& units);

using Instances = std::set<std::string>;

// Two cells in one round. A sample that ended its cell stands in for the later
// rounds. A side is null if it has no sample at all.
struct RoundPair {
    const Sample* one = nullptr;
    const Sample* other = nullptr;
    bool one_stands_in = false;
    bool other_stands_in = false;
};

// For each round that either has.
std::vector<RoundPair> pair_rounds(const Cell& one, const Cell& other);

// The logarithm of the first's value over the second's, for each round in which both finished.
std::vector<double> log_ratios_by_round(const Cell& one, const Cell& other, const Metric& metric);

// Whether on some instance the two were not interleaved, since one was added to the run later.
bool were_timed_apart(const Series& one, const Series& other);

// Whether one is `fresh` and the other `repeated`, so that their times cannot be compared; in a
// series, on any instance.
bool were_timed_unalike(const Cell& one, const Cell& other);
bool were_timed_unalike(const Series& one, const Series& other);

// The mean over the instances.
std::optional<double> set_up_share_of(const Series& series);

Series restricted_to(const Instances& instances, Series series);

// One for each instance; or if the method is randomised, for each round.
std::vector<const Sample*> runs_of(const Series& series);
std::size_t count_solved(const std::vector<const Sample*>& runs);

// The means are over instances; with one instance, over its rounds.
bool has_bounds_for_means(const Series& series);
GeometricMean mean_of(const Series& series, const Metric& metric);
GeometricMean mean_ratio_of(const Series& series, const Metric& metric, const Metric& divisor);

// The relative error of that mean, judged from repeated rounds.
std::optional<double> noise_of(const Series& series, const Metric& metric);

}  // namespace coppice::results
