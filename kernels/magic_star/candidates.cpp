// Work out a cell's feasible values as one bit mask, with no failed tries. A line's last cell is
// forced, its last but one needs a partner that is still unused, and an earlier one must leave the
// rest within the sum bounds. Each of these holds in any finished star.
#include <coppice/kernels/magic_star/candidates.hpp>

namespace coppice::magic_star {
namespace {

// One type for every order, so that its walkers are compiled once.
struct Ordered : Candidates {
    using Candidates::Candidates;
};

SearchTree written_order_tree(const Instance& star, const SearchRequest& request) {
    return candidates_tree(star, written_order(star), request);
}

}  // namespace

SearchTree candidates_tree(const Instance& star, const std::vector<int>& order,
                           const SearchRequest& request) {
    return request.tree<Ordered>(star, order);
}

void add_candidates(Puzzle<Instance>& puzzle) {
    puzzle.strategy("candidates", "Work out each cell's feasible values as a bit mask",
                    detail::all_but_best(), written_order_tree);
}

}  // namespace coppice::magic_star
