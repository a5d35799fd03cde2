// Which of the answers to one instance is wrong? Evidence decides; without any, the earliest answer
// is believed, which is the baseline's.
#pragma once

#include <coppice/bench/solving/solve.hpp>

#include <optional>
#include <string>
#include <vector>

namespace coppice::bench {

// A complete answer, whose solution the verifier, if there is one, has accepted.
struct Statement {
    std::string who;
    Goal goal = Goal::count;
    std::string text;
    Solved solved;
    std::uint64_t proven = 0;  // the different solutions of it that the verifier accepted
};

struct Premises {
    std::optional<bool> solvable;
    bool one_first = false;            // all answers to `first` must be the same
    bool objective_is_proven = false;  // the kernel computes a solution's objective
    bool minimises = false;
};

// Names the statement at fault first.
std::optional<std::string> disagreement(const std::vector<Statement>& statements,
                                        const Premises& premises);

}  // namespace coppice::bench
