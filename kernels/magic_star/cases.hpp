// Counts the stars of several smaller puzzles, each of which stands for a class of others.
#pragma once

#include <coppice/kernels/magic_star/candidates.hpp>

namespace coppice::magic_star {

struct Case {
    Candidates search;
    std::uint64_t weight;
    bool first_two_ascend = false;  // counts only stars whose second step has the larger value
};

// There must be at least one case.
std::unique_ptr<detail::Solver> count_cases(const std::vector<Case>& cases);

// Counts with `symmetry`.
std::unique_ptr<detail::Solver> count_up_to_symmetry(const Instance& star);

bool has_no_clue(const Instance& star);

}  // namespace coppice::magic_star
