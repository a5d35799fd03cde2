// Always fill a cell of the line with the fewest blanks, so that lines finish, and fail, soonest.
// Any order finds the same stars, but not the smallest first: this strategy has no `first`.
#include <coppice/kernels/magic_star/candidates.hpp>

namespace coppice::magic_star {
namespace {

SearchTree line_order_tree(const Instance& star, const SearchRequest& request) {
    return candidates_tree(star, shortest_lines_first(star), request);
}

}  // namespace

void add_line_order(Puzzle<Instance>& puzzle) {
    puzzle.strategy("line-order", "Fill cells in the order that finishes lines soonest",
                    {Goal::count, Goal::any, Goal::all}, line_order_tree);
}

}  // namespace coppice::magic_star
