// Keep to written order, but fill a line's last blank as soon as it is the last. That cell has at
// most one value, so bringing it forward neither loses a star nor changes which comes first.
#include <coppice/kernels/magic_star/candidates.hpp>

namespace coppice::magic_star {
namespace {

std::unique_ptr<detail::Solver> prepare(const Instance& star, Goal goal,
                                        detail::OnSolution on_solution) {
    return candidates_solver(star, shortest_lines_first(star, 1), goal, std::move(on_solution));
}

}  // namespace

detail::Strategy forced_first() {
    return detail::make_strategy("forced-first", "Fill a line's last blank ahead of its turn",
                                 detail::goals_of<Candidates>(), prepare);
}

}  // namespace coppice::magic_star
