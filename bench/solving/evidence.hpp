// Who is right about one instance. No search is believed for being the first, or the default.
//
// In order of strength:
//   1. Proof: a known answer that some search confirms, the family's promise, or a solution that
//      the verifier accepts.
//   2. The baseline's sequential search, with any rules off, as the one that prunes least. It
//      speaks only for its own build: a change to the build may be what broke it.
//   3. What a stopped search had already found, as a bound.
// Where none of them decides between two answers, nobody is believed.
#pragma once

#include <coppice/bench/solving/solve.hpp>
#include <coppice/results/model/run.hpp>

#include <optional>
#include <string>
#include <vector>

namespace coppice::bench {

// What one search says. Its solution, if it has one, has passed `verify`.
struct Claim {
    std::string strategy;
    bool is_program = false;
    bool is_parallel = false;
    bool is_complete = true;
    std::uint64_t solutions = 0;
    std::optional<std::int64_t> objective;
    std::optional<bool> minimise;
    std::string summary;       // of the answer
    std::uint64_t digest = 0;  // of all of it
    std::vector<std::string> rules_off = {};
    bool is_bare = false;  // an objective with no solution, so the verifier has not seen it
    std::string build = results::this_build;

    bool operator==(const Claim&) const = default;
};

// None for a search that failed, or that left no trace of what it found.
std::optional<Claim> claim_of(const Method& method, const Measurement& measured);
std::optional<Claim> claim_of(const results::Reference& reference);

struct Ruling {
    std::optional<std::string> fault;    // why it is wrong
    std::optional<std::string> dispute;  // what contradicts it, if nothing decides
    results::Voucher voucher = results::Voucher::nothing;
};

class Evidence {
public:
    // The kernel must outlive it. `family` is null for an instance from a file.
    Evidence(const Kernel& kernel, Goal goal, const Family* family);

    void add(const std::optional<Claim>& claim);
    void add(const results::StoredInstance& instance);  // its references and its known answer

    Ruling rule_on(const Claim& claim) const;

    // Whether two claims conflict that no proof decides between, and the baseline has yet to speak.
    bool needs_baseline() const;

private:
    using Fault = std::optional<std::string>;

    bool is_baseline(const Claim& claim) const;
    bool is_better(const Claim& claim, const Claim& other) const;
    bool exceeds(const Claim& found, const Claim& complete) const;
    bool conflict(const Claim& one, const Claim& other) const;
    Claim known_claim() const;
    bool contradicts_known(const Claim& claim) const;
    bool is_proven_beyond_known(const Claim& claim) const;
    bool vouches_for(const Claim& other, const Claim& claim) const;

    // Each also asks those before it.
    Fault against_known(const Claim& claim) const;
    Fault against_proof(const Claim& claim) const;
    Fault against_baseline(const Claim& claim) const;
    Fault against_bounds(const Claim& claim) const;
    const Claim* believed(const std::string& build) const;

    const Kernel* kernel_;
    const GoalTraits* goal_;
    std::optional<bool> solvable_;
    std::optional<std::int64_t> known_;
    std::optional<bool> minimise_;
    std::vector<Claim> claims_;
};

// Takes away its times, and keeps the start of its answer.
void mark_wrong(Measurement& measured, std::string why);

}  // namespace coppice::bench
