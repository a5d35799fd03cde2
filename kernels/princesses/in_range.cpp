// Count towards the quota only the S cells that are in range. The set must cross a Y to get from
// one patch of S to the next, and can spare only so many, so a patch further off than that can
// never join it. S cells are tried first, which finds rich sets early and leaves the rest few S to
// count.
#include <coppice/kernels/princesses/growth.hpp>

namespace coppice::princesses {
namespace {

template <class Mask>
struct InRange : Growing<Mask> {
    using Growing<Mask>::Growing;
    using Growing<Mask>::grid;
    using typename Growing<Mask>::Node;

    void expand(const Node& node, auto&& child) const {
        // Beating the incumbent is a quota too.
        Node tight = node;
        if (const std::optional<std::int64_t> best = child.incumbent()) {
            tight.spare = this->objective(node) + node.left - (static_cast<int>(*best) + 1);
        }
        if (can_meet_quota(tight)) this->grow_s_first(tight, child);
    }

    // Floods outwards, one layer of Y at a time. Each layer costs the set at least one Y.
    [[gnu::noinline]] bool can_meet_quota(const Node& node) const {
        const int needed = node.left - node.spare;
        const Mask open_s = (node.frontier | node.unseen) & grid.s;
        Mask reached = node.frontier & grid.s;
        for (int spare = node.spare; spare >= 0; --spare) {
            if (count(reached & grid.s) >= needed) return true;
            reached = grid.flood(reached, open_s);
            if (count(reached & grid.s) >= needed) return true;
            reached |= node.frontier | (grid.spread(reached) & node.unseen);
        }
        return false;
    }
};

}  // namespace

void add_in_range(Puzzle<Instance>& puzzle) {
    puzzle.strategy("in-range", "Count only the S that the spare Y can bridge to; try S first",
                    detail::every_goal(), choose_tree<InRange>);
}

}  // namespace coppice::princesses
