// Work out a cell's feasible values as one bit mask, with no failed tries. A line's last cell is
// forced, its last but one needs a partner that is still unused, and an earlier one must leave the
// rest within the sum bounds. Each of these holds in any finished star.
#include <coppice/kernels/magic_star/candidates.hpp>

namespace coppice::magic_star {
namespace {

struct Ordering {
    const Instance& star;
    std::vector<int> order;
};

// One type for every order, so that its walkers are compiled once.
struct Ordered : Candidates {
    explicit Ordered(const Ordering& ordering) : Candidates(ordering.star, ordering.order) {}
};

std::unique_ptr<detail::Solver> prepare(const Instance& star, Goal goal,
                                        detail::OnSolution on_solution) {
    return candidates_solver(star, written_order(star), goal, std::move(on_solution));
}

}  // namespace

std::unique_ptr<detail::Solver> candidates_solver(const Instance& star, std::vector<int> order,
                                                  Goal goal, detail::OnSolution on_solution) {
    return detail::make_solver<Ordered>(Ordering{star, std::move(order)}, goal,
                                        std::move(on_solution));
}

detail::Strategy candidates() {
    return detail::make_strategy("candidates", "Work out each cell's feasible values as a bit mask",
                                 detail::goals_of<Candidates>(), prepare);
}

}  // namespace coppice::magic_star
