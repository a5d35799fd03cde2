// Who is right. Every command gathers claims and asks here; nothing else decides.
//
// No search is believed for being the first, or the default. In order of strength:
//   1. Proof: the verifier, the family's promise, or a known answer that some search confirms.
//   2. The baseline's sequential search with every rule off, as the one that prunes least. It
//      speaks only for its own build: a change to the build may be what broke it.
//   3. What a stopped search had already found, as a bound.
// Where none of them decides between two answers, both are disputed. A method that one of them
// shows to be wrong, on any instance, has no further say about other methods.
#pragma once

#include <coppice/results/verdict/claim.hpp>

#include <span>

namespace coppice::results {

// All that is known of one instance.
struct Evidence {
    Promises promises;
    std::vector<Claim> claims;

    // Gives the claim's position. Most come again in every round, and are kept once.
    std::size_t add(const Claim& claim);
};

struct Ruling {
    std::optional<std::string> fault;    // why it is wrong
    std::optional<std::string> dispute;  // what contradicts it, if nothing decides
    std::string rival;                   // the strategy that does
    Voucher voucher = Voucher::nothing;
};

// One for each claim.
using Rulings = std::vector<Ruling>;

// On the instances of one case, or on one alone. The order of the claims changes only the wording.
std::vector<Rulings> rule(std::span<const Evidence> instances);
Rulings rule(const Evidence& instance);

// Whether two claims conflict that no proof decides between, and the baseline has yet to speak.
bool needs_baseline(const Evidence& instance);

}  // namespace coppice::results
