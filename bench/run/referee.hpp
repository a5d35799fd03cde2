// Gathers the evidence on each instance while a run is made, and asks for more where it is needed.
#pragma once

#include <coppice/bench/run/verifier.hpp>
#include <coppice/bench/solving/claims.hpp>

namespace coppice::bench {

class Referee {
public:
    Referee(Executor& executor, std::optional<int> sitting)
        : executor_(executor), verifier_(executor), sitting_(sitting) {}

    // Solves a new instance, untimed, with the default strategy. If that strategy is also measured
    // and nothing confirms its answer, a second strategy solves it too. Skipped if the answer is
    // known, or the case turns `reference` off.
    void solve_references(const Case& source, results::StoredInstance& instance);

    // A conflict may add the baseline's answer to the instance's references. The record's ruling
    // is by this instance alone, and stands only until the run is read.
    void admit(const Case& source, results::Record& record, results::StoredInstance& instance);

    void recall(const results::Record& record);

private:
    Evidence evidence_on(const results::StoredInstance& instance, Goal goal);
    void add_reference(const Case& source, results::StoredInstance& instance, const Method& method);
    void settle_conflict(const Case& source, results::StoredInstance& instance);

    Executor& executor_;
    Verifier verifier_;
    std::optional<int> sitting_;
    std::map<std::string, Evidence> recorded_;  // the claims of the records, by instance
};

}  // namespace coppice::bench
