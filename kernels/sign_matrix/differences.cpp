// Every sign, and the range, bounds a difference of two prefix sums. Close those bounds under
// addition before the search. The new ones follow from the old, so no solution is lost; and values
// that fit closed bounds can always be extended, so there is no dead end and `first` enters n + 1
// nodes.
#include <coppice/kernels/sign_matrix/prefix_sums.hpp>

namespace coppice::sign_matrix {
namespace {

std::unique_ptr<detail::Solver> prepare(const Instance& matrix, Goal goal,
                                        detail::OnSolution on_solution) {
    Differences bounds(matrix);
    bounds.close();
    return intervals_solver(bounds, goal, std::move(on_solution));
}

}  // namespace

detail::Strategy differences() {
    return detail::make_strategy("differences",
                                 "Close all bounds between prefix sums first: no dead ends",
                                 all_but_best(), prepare);
}

}  // namespace coppice::sign_matrix
