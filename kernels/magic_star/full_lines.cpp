// The baseline: fill cells in written order with every unused value, and reject one that finishes a
// line with the wrong sum. Nothing filled later could mend that line.
#include <coppice/kernels/magic_star/filling.hpp>

namespace coppice::magic_star {
namespace {

struct FullLines : Filling {
    explicit FullLines(const Instance& star) : Filling(star, written_order(star)) {}

    void expand(const Node& node, auto&& child) const {
        const auto fits = [&](int value) { return keeps_full_lines(node, step_of(node), value); };
        try_values(node, node.unused, fits, child);
    }
};

}  // namespace

void add_full_lines(Puzzle<Instance>& puzzle) {
    puzzle.strategy<FullLines>("full-lines", "Reject when a finished line has the wrong sum");
}

}  // namespace coppice::magic_star
