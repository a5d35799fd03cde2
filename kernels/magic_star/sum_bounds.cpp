// Reject a value when a line through its cell can no longer reach its sum. The line's k blanks take
// k unused values, which add up to no less than the k lowest and no more than the k highest.
#include <coppice/kernels/magic_star/filling.hpp>

namespace coppice::magic_star {
namespace {

struct SumBounds : Filling {
    explicit SumBounds(const Instance& star) : Filling(star, written_order(star)) {}

    void expand(const Node& node, auto&& child) const {
        try_values(
            node, node.unused, [&](int value) { return leaves_room(node, value); }, child);
    }
};

}  // namespace

void add_sum_bounds(Puzzle<Instance>& puzzle) {
    puzzle.strategy<SumBounds>(
        "sum-bounds", "Reject when a line can no longer reach its sum with the unused values");
}

}  // namespace coppice::magic_star
