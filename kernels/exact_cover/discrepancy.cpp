// `fewest-options` by limited discrepancy: first the paths that seldom depart from the first
// option. The last pass has the whole tree.
#include <coppice/kernels/exact_cover/links.hpp>
#include <coppice/parallel/passes.hpp>

namespace coppice::exact_cover {

void add_discrepancy(Puzzle<Instance>& puzzle) {
    puzzle.strategy<LimitedDiscrepancy<DancingLinks<&Links::item_with_fewest_options>>>(
        "discrepancy", "As fewest-options, with the fewest departures from first options first");
}

}  // namespace coppice::exact_cover
