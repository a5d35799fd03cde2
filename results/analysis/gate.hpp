// Whether a new run holds up everything that an old one showed: answers first, then solved
// instances, then times. The old run alone decides what is owed, so the new one gains nothing by
// failing, stopping or leaving records out.
#pragma once

#include <coppice/results/analysis/series.hpp>
#include <coppice/results/analysis/slowdown.hpp>

namespace coppice::results {

// Gravest first.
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

    // Given a test:
    std::optional<double> slowdown;     // new time over old
    std::optional<double> least_found;  // the least such factor that the test could have seen
    bool is_slower = false;

    bool is_regression() const { return is_slower || !losses.empty(); }
};

// The records are each run's for that method and point. `drift` is a factor, from 1.
Judgement judge(const Records& old_records, const Records& new_records, double drift,
                const std::optional<SlowdownTest>& test);

}  // namespace coppice::results
