// What can be told from one answer alone. Strategies and programs are verified alike, by their
// text.
#pragma once

#include <coppice/bench/solving/solve.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace coppice::bench {

struct Verification {
    std::optional<std::string> fault;  // it is not an answer, or its solution is invalid
    std::optional<WideCount> solutions;
    std::optional<ObjectiveValue> objective;
    std::optional<std::string> plain;  // the answer as `solve` would print it
    std::uint64_t proven = 0;          // different solutions that the verifier accepted

    static void fields(auto& self, auto& field) {
        field("fault", self.fault);
        field("solutions", self.solutions);
        field("objective", self.objective);
        field("plain", self.plain);
        field("proven", self.proven);
    }
};

// This runs the kernel's own code, but only for a goal that keeps a solution. What that code throws
// becomes the fault.
Verification verify(const Question& question, std::string_view answer);

// The same for an outside solver, which may punctuate its numbers, and for `all` lists every
// solution, with empty lines between them.
Verification verify_output(const Question& question, const std::string& answer);

// Fills in what the answer says. A bad one makes the status `wrong_answer`, and keeps the times.
void note_verification(Measurement& measured, const Verification& found);

// Why a solution is invalid, if the kernel has a verifier.
std::optional<std::string> fault_of(const Question& question, const Solution& solution);

}  // namespace coppice::bench
