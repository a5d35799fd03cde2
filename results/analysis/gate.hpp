// Checks a new build against an old one: answers first, then solved instances, then times. Only the
// old build decides what is checked, so the new one cannot pass by failing, stopping or leaving
// records out.
#pragma once

#include <coppice/results/analysis/cases.hpp>
#include <coppice/results/analysis/comparison.hpp>

namespace coppice::results {

// The most serious first.
enum class Loss { answer_changed, fails, out_of_memory, stopped, missing };

// One method at one point of the old build, whether or not the new build has it.
struct JudgedRow {
    const CaseInfo* info = nullptr;
    const Point* point = nullptr;
    const Series* before = nullptr;

    std::map<Loss, Instances> losses = {};
    std::map<std::string, std::pair<Claim, Claim>> answers = {};  // by instance, where they changed

    // Where it now stops at a time limit so near its old time that noise alone may be the cause.
    Instances open_stops = {};

    bool timed_unalike = false;  // so some or all of its times are left out

    // Given a tolerance:
    std::optional<double> slowdown = {};     // the new value over the old
    std::optional<double> least_found = {};  // the least such factor that the test could have seen
    bool is_slower = false;
    bool is_within_tolerance = false;  // proved, which is stronger than `!is_slower`

    bool is_regression() const { return is_slower || !losses.empty(); }
};

struct Gate {
    std::optional<double> tolerance;  // 0.05 for 5%. Without one, only a changed answer counts
    bool is_strict = false;           // a slowdown must be ruled out
    bool is_race = true;              // or else two runs, which were not interleaved
    std::string old_build;
    std::optional<double> drift = {};  // of the machine's speed between two runs, as a factor
    std::vector<JudgedRow> rows = {};

    // The new build must have all of the old one's rounds, except in the cases of `rounds_owed`.
    void judge(const std::vector<CaseResults>& cases, const Metric& metric,
               const std::map<std::string, int>& rounds_owed);

    bool counts(const JudgedRow& row) const;
    bool has_regression() const;

    // The rows that it can neither fail nor pass.
    std::vector<const JudgedRow*> undecided() const;
};

// Gives comparisons of builds their verdicts, corrected together, by the test that the gate uses.
void decide_between_builds(const std::vector<Comparison*>& comparisons,
                           std::optional<double> tolerance);

}  // namespace coppice::results
