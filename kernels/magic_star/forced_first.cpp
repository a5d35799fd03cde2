// Keep to written order, but fill a line's last blank as soon as it is the last. That cell has at
// most one value, so bringing it forward neither loses a star nor changes which comes first.
#include <coppice/kernels/magic_star/candidates.hpp>

namespace coppice::magic_star {
namespace {

SearchTree forced_first_tree(const Instance& star, const SearchRequest& request) {
    return candidates_tree(star, shortest_lines_first(star, 1), request);
}

}  // namespace

void add_forced_first(Puzzle<Instance>& puzzle) {
    puzzle.strategy("forced-first", "Fill a line's last blank ahead of its turn",
                    detail::all_but_best(), forced_first_tree);
}

}  // namespace coppice::magic_star
