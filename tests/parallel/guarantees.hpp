// What each goal promises on every engine, as checks against a plain recursion. Each check is made
// in every form.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include "random_tree.hpp"

#include <functional>

namespace coppice::test {

struct Runner {
    std::function<Result(detail::Search&)> run;
    bool hears_solutions = true;    // false on an MPI rank other than 0
    bool reports_in_place = false;  // which form's count `check_every_goal` returns
};

// Stops each search every few hundred nodes, and goes on from the options' checkpoint on another
// number of threads, with forecasts or without.
Runner with_many_stops(Options options, std::uint64_t seed);

// All five goals, on a maximising tree and on a minimising one whose solutions have children.
// Returns the result of one count. No check ends it early, so MPI ranks stay in step.
Result check_every_goal(const Shape& shape, const Runner& runner);

// On a tree that throws, `first` gives whichever of a hit and an error lies further left.
void check_errors(Shape shape, const Runner& runner);

// Under a limit `first` gives the leftmost solution or none, and a count is whole only if it says
// so.
void check_limited(const Shape& shape, const Runner& runner);

}  // namespace coppice::test
