// Checks a new run against an old one: answers first, then solved instances, then times. Only the
// old run decides what is checked, so the new one cannot pass by failing, stopping or leaving
// records out.
#pragma once

#include <coppice/results/analysis/series.hpp>
#include <coppice/results/analysis/slowdown.hpp>

namespace coppice::results {

// The most serious first.
enum class Loss { answer_changed, fails, out_of_memory, stopped, missing };

// What every right search of an instance agrees on.
struct Answer {
    std::optional<std::uint64_t> count;
    std::optional<bool> exists;  // for a goal that keeps one solution, in place of the count
    std::optional<std::int64_t> objective;
    bool is_wrong = false;

    bool operator==(const Answer&) const = default;
};

struct AnswerChange {
    Answer before;
    Answer after;
};

// Of one method at one point.
struct Judgement {
    std::map<Loss, Instances> losses;
    std::map<std::string, AnswerChange> answers;  // by instance, where they changed

    // Given a tolerance:
    std::optional<double> slowdown;     // the new value over the old
    std::optional<double> least_found;  // the least such factor that the test could have seen
    bool is_slower = false;
    bool is_within_tolerance = false;  // proved, which is stronger than `!is_slower`

    bool is_regression() const { return is_slower || !losses.empty(); }
};

struct Gate {
    const Metric& metric;
    std::optional<double> tolerance;  // 0.05 for 5%
    double drift = 1;                 // of the machine's speed, as a factor
    double level = 0;                 // the chance of a false alarm

    // The records are each run's for one method and point.
    Judgement judge(const Records& old_records, const Records& new_records) const;
};

}  // namespace coppice::results
