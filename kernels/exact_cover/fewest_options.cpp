// Branch on the item with the fewest options left, which finds dead ends and forced moves at once.
// Any uncovered item would do, so no solution is lost.
#include <coppice/kernels/exact_cover/links.hpp>

namespace coppice::exact_cover {

void add_fewest_options(Puzzle<Instance>& puzzle) {
    puzzle.strategy<DancingLinks<&Links::item_with_fewest_options>>(
        "fewest-options", "Branch on the item with the fewest options left");
}

}  // namespace coppice::exact_cover
