// Count the last two cells in bulk. They are either two cells of the frontier, or one of those and
// an unseen neighbour of it, and a few population counts give the number of both kinds. S cells are
// tried first, so that the quota bound soon ends the turns of the Y.
#include <coppice/kernels/princesses/last_two.hpp>

namespace coppice::princesses {

SearchTree last_two_tree(const Instance& instance, const SearchRequest& request) {
    // The root's frontier is not a set's neighbours, so one cell must come before the two.
    if (instance.size < 3) return growth_quota_tree(instance, request);
    return choose_tree<LastTwo>(instance, request);
}

void add_last_two(Puzzle<Instance>& puzzle) {
    puzzle.strategy("last-two", "Count the last two cells in bulk", {Goal::count}, last_two_tree);
}

}  // namespace coppice::princesses
