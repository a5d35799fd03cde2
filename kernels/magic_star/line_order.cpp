// Always fill a cell of the line with the fewest blanks, so that lines finish, and fail, soonest.
// Any order finds the same stars, but not the smallest first: this rung has no `first`.
#include <coppice/kernels/magic_star/candidates.hpp>

namespace coppice::magic_star {
namespace {

std::unique_ptr<detail::Solver> prepare(const Instance& star, Goal goal,
                                        detail::OnSolution on_solution) {
    return candidates_solver(star, shortest_lines_first(star), goal, std::move(on_solution));
}

}  // namespace

detail::Strategy line_order() {
    return detail::make_strategy("line-order",
                                 "Fill cells in the order that finishes lines soonest",
                                 {Goal::count, Goal::any, Goal::all}, prepare);
}

}  // namespace coppice::magic_star
