// Gathers the evidence on each instance of a plan, and writes its rulings into the records.
#pragma once

#include <coppice/bench/run/verifier.hpp>
#include <coppice/bench/solving/evidence.hpp>
#include <coppice/bench/suite/plan.hpp>

#include <string>
#include <unordered_map>

namespace coppice::bench {

class Referee {
public:
    // Both must outlive it.
    Referee(const Plan& plan, Executor& executor);

    // Solves a new instance, untimed, with the default strategy. If that strategy is also measured
    // and nothing confirms its answer, a second strategy solves it too. Skipped if the answer is
    // known, or the case turns `reference` off.
    void solve_references(results::StoredInstance& instance);

    // What an earlier sitting stored.
    void recall(const results::StoredInstance& instance);
    void recall(const results::Record& record);

    // Verifies a new record, and rules on it. A conflict may add the baseline's answer to the
    // instance's references.
    void admit(results::Record& record, results::StoredInstance& instance);

    // By all the evidence so far.
    void rule_on(results::Record& record) const;

private:
    struct Dossier {
        const Case& source;
        Evidence evidence;
        std::optional<Claim> reference;  // the default strategy's
        bool reference_is_invalid = false;
    };

    results::Reference solve(const results::StoredInstance& instance, const Method& method);
    void add_reference(results::StoredInstance& instance, const Method& method);
    void settle_conflict(results::StoredInstance& instance);

    Executor& executor_;
    Verifier verifier_;
    std::unordered_map<std::string_view, Dossier> dossiers_;  // by instance
};

}  // namespace coppice::bench
