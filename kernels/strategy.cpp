#include <coppice/base/error.hpp>
#include <coppice/kernels/strategy.hpp>
#include <coppice/parallel/traits.hpp>

namespace coppice::detail {

void throw_goal_not_served(Goal goal) {
    throw UserError(
        "the strategy offers the goal '{}', but chose a tree that cannot serve it: choose another "
        "tree, or take the goal off the strategy's list",
        name_of(goal));
}

void throw_no_solution_kept() { throw InternalError("this search has no solution to give"); }

}  // namespace coppice::detail
