// Rounds beyond the plan, for as long as a stopping rule asks for them. A round covers every cell
// at one point of a sweep, so that what is compared there stays interleaved.
#pragma once

#include <coppice/bench/run/pending.hpp>
#include <coppice/results/model/run.hpp>

#include <chrono>
#include <functional>

namespace coppice::bench {

class AddedRounds {
public:
    using Positions = std::vector<std::uint32_t>;  // in the plan's cells
    using Measure = std::function<void(const Positions& cells, int round)>;

    // Both must outlive it. The budget is spent from now on.
    AddedRounds(const Plan& plan, const PendingMeasurements& pending);

    // What a cell took last time is what it is expected to take.
    void note_cost(std::uint32_t cell, std::chrono::duration<double> cost) {
        costs_[cell] = cost.count();
    }

    // Of an earlier command's cost, only the timed searches are on record.
    void recall(const results::Record& record);

    // Completes a round that an interruption left half done.
    void finish_begun(const Measure& measure) const;

    // Looks at the run so far, and adds rounds where they are wanted and fit the budget. Returns
    // false if it added none.
    bool add(const results::Run& run, const Measure& measure) const;

    double seconds_spent() const;

private:
    int last_round_of(const Positions& cells) const;
    bool add_one(const Positions& cells, double budget_seconds, const Measure& measure) const;

    const Plan& plan_;
    const PendingMeasurements& pending_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::vector<double> costs_;  // in seconds
};

}  // namespace coppice::bench
