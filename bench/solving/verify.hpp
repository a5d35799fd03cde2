// Is an answer right? Strategies and outside programs are verified alike, by the text they give.
#pragma once

#include <coppice/bench/solving/solve.hpp>
#include <coppice/results/model/run.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace coppice::bench {

// What is known of an instance, beyond the puzzle's rules.
struct Evidence {
    std::optional<bool> solvable;                   // by the way it was generated
    const results::Reference* reference = nullptr;  // ignored unless it is complete
    bool any_solution_will_do = false;              // as with a judge: `first` need not be ours
};

struct Verification {
    std::optional<std::string> fault;
    bool verified = false;  // false with no fault: there was nothing to hold the answer to
    std::optional<std::uint64_t> solutions;
    std::optional<std::int64_t> objective;
    bool refutes_reference = false;  // then the fault is the reference's
};

// Of a search that completed.
Verification verify(const Question& question, std::string_view answer, const Evidence& evidence);

// The rule that a solution breaks, if the puzzle has a verifier.
std::optional<std::string> fault_of(const Question& question, const Solution& solution);

}  // namespace coppice::bench
