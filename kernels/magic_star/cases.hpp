// Counts the stars of several smaller instances, each of which stands for a class of others.
#pragma once

#include <coppice/kernels/magic_star/candidates.hpp>

namespace coppice::magic_star {

struct Case {
    Instance star;
    std::vector<int> order;  // of its blanks
    std::uint64_t weight;
    bool first_two_ascend = false;  // counts only stars whose second step has the larger value
};

// There must be at least one case.
SearchTree cases_tree(const std::vector<Case>& cases, const SearchRequest& request);

// The cases of `complement`, for a star with no clue.
std::vector<Case> classes_of_pairs(const Instance& blank);

// The one case of `symmetry`, if all the clues lie on an axis.
std::optional<Case> case_across_axis(const Instance& star);

// The tree of `symmetry`.
SearchTree symmetry_tree(const Instance& star, const SearchRequest& request);

bool has_no_clue(const Instance& star);

}  // namespace coppice::magic_star
