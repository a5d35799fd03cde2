// Count the last two cells in bulk. They are either two cells of the frontier, or one of those and
// an unseen neighbour of it, and a few population counts give the number of both kinds. S cells are
// tried first, so that the quota bound soon ends the turns of the Y.
#include <coppice/kernels/princesses/growth.hpp>

namespace coppice::princesses {
namespace {

template <class Mask>
struct LastTwo : Growing<Mask> {
    using Growing<Mask>::Growing;
    using Growing<Mask>::grid;
    using typename Growing<Mask>::Node;

    bool is_solution(const Node& node) const { return node.left == 2; }
    std::uint64_t weight(const Node& node) const {
        const Mask allowed = node.spare == 0 ? grid.s : grid.all;
        const Mask not_both = node.spare == 1 ? ~grid.s : 0;
        return pairs_within(node, allowed) - pairs_within(node, not_both);
    }
    void expand(const Node& node, auto&& child) const { this->grow_s_first(node, child); }

    int pairs_within(const Node& node, Mask cells) const {
        const Mask frontier = node.frontier & cells;
        int pairs = count(frontier) * (count(frontier) - 1) / 2;
        for (const Mask moved : grid.moved(frontier)) pairs += count(moved & node.unseen & cells);
        return pairs;
    }
};

}  // namespace

SearchTree last_two_tree(const Instance& instance, const SearchRequest& request) {
    // The root's frontier is not a set's neighbours, so one cell must come before the two.
    if (instance.size < 3) return growth_quota_tree(instance, request);
    return choose_tree<LastTwo>(instance, request);
}

void add_last_two(Puzzle<Instance>& puzzle) {
    puzzle.strategy("last-two", "Count the last two cells in bulk", {Goal::count}, last_two_tree);
}

}  // namespace coppice::princesses
