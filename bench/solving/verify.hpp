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
    std::optional<std::uint64_t> solutions;
    std::optional<std::int64_t> objective;
    std::optional<std::string> plain;  // a solution as `solve` would print it

    static void fields(auto& self, auto& field) {
        field("fault", self.fault);
        field("solutions", self.solutions);
        field("objective", self.objective);
        field("plain", self.plain);
    }
};

// This runs the kernel's own code, but only for a goal that keeps a solution. What that code throws
// becomes the fault.
Verification verify(const Question& question, std::string_view answer);

// Why a solution is invalid, if the kernel has a verifier.
std::optional<std::string> fault_of(const Question& question, const Solution& solution);

// Whether the verifier's word is all that an answer with a solution needs.
bool verifier_suffices(const Kernel& kernel, Goal goal);

// Short enough for a message, with "/" for each line end.
std::string on_one_line(std::string_view answer);

}  // namespace coppice::bench
