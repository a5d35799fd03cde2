// Branch on the item with the fewest options left, which finds dead ends and forced moves at once.
// Any uncovered item would do, so no solution is lost.
#include <coppice/kernels/exact_cover/merging.hpp>

namespace coppice::exact_cover {

using FewestOptions = DancingLinks<&Links::item_with_fewest_options>;

SearchTree fewest_options_tree(const Instance& instance, const SearchRequest& request) {
    return request.tree<FewestOptions>(instance);
}

void add_fewest_options(Puzzle<Instance>& puzzle) {
    puzzle.strategy<FewestOptions>("fewest-options",
                                   "Branch on the item with the fewest options left");
}

}  // namespace coppice::exact_cover
