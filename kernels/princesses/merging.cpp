// As `last-two`, and merge sets that can go on in the same ways. Those ways depend only on the
// frontier, on the unseen cells that are near enough to be reached, and on the two numbers of cells
// left. Large sets on a small grid wall off much of their past, so they often agree in these.
#include <coppice/kernels/princesses/last_two.hpp>

namespace coppice::princesses {
namespace {

// With fewer cells left, a subtree is cheaper than a look in the table.
constexpr int fewest_left_to_merge = 4;

template <class Mask>
struct Merging : LastTwo<Mask> {
    using LastTwo<Mask>::LastTwo;
    using typename LastTwo<Mask>::Node;

    std::optional<std::array<Mask, 3>> merge_key(const Node& node) const {
        if (node.left < fewest_left_to_merge || node.chosen == 0) return std::nullopt;
        Mask near = node.frontier;
        for (int steps = 1; steps < node.left; ++steps) {
            near |= this->grid.spread(near) & node.unseen;
        }
        return std::array<Mask, 3>{node.frontier, near, Mask(node.left * 256 + node.spare)};
    }
};

SearchTree merging_tree(const Instance& instance, const SearchRequest& request) {
    if (instance.size < 3) return last_two_tree(instance, request);
    return choose_tree<Merging>(instance, request);
}

}  // namespace

void add_merging(Puzzle<Instance>& puzzle) {
    puzzle
        .strategy("merging", "As last-two, and merge sets that can go on in the same ways",
                  {Goal::count}, merging_tree)
        .merges();
}

}  // namespace coppice::princesses
