// The baseline: take the first item that is not covered, and try each option that is left to it.
// Every solution has exactly one of those.
#include <coppice/kernels/exact_cover/links.hpp>

namespace coppice::exact_cover {

void add_first_item(Puzzle<Instance>& puzzle) {
    puzzle.strategy<DancingLinks<&Links::first_item>>("first-item",
                                                      "Branch on the first uncovered item");
}

}  // namespace coppice::exact_cover
