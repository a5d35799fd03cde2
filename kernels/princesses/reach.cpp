// Also reject a cell when those chosen can no longer be joined up. In a finished set, a path runs
// from the first cell to each other one, through chosen cells and through at most as many later
// cells as are still to choose.
#include <coppice/kernels/princesses/subsets.hpp>

namespace coppice::princesses {
namespace {

template <class Mask>
struct Reach : InIndexOrder<Mask> {
    using InIndexOrder<Mask>::InIndexOrder;
    using typename InIndexOrder<Mask>::Node;

    // Its parent has tested it.
    bool is_solution(const Node& node) const { return node.left == 0; }
    int bound(const Node& node) const { return this->most_s(node); }
    void expand(const Node& node, auto&& child) const {
        this->choose_within_quota(node, [&](const Node& next) {
            if (this->can_join(next)) child(next);
        });
    }
};

}  // namespace

void add_reach(Puzzle<Instance>& puzzle) {
    puzzle.strategy("reach", "Reject when the cells chosen can no longer be joined up",
                    detail::every_goal(), choose_tree<Reach>);
}

}  // namespace coppice::princesses
