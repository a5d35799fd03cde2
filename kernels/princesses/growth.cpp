// Grow connected sets only, by Redelmeier's method. A node takes each cell of its frontier in turn,
// and the later children pass over that cell for good. The children's sets thus differ in the first
// frontier cell that they hold, and every connected set is reached exactly once.
#include <coppice/kernels/princesses/growth.hpp>

namespace coppice::princesses {
namespace {

template <class Mask>
struct Growth : Growing<Mask> {
    using Growing<Mask>::Growing;
    using typename Growing<Mask>::Node;

    void expand(const Node& node, auto&& child) const {
        if (node.left == 0) return;
        for (Mask rest = node.frontier; rest != 0; rest &= rest - 1) {
            child(this->grown(node, rest & -rest, rest & (rest - 1)));
        }
    }
};

}  // namespace

void add_growth(Puzzle<Instance>& puzzle) {
    puzzle.strategy("growth", "Grow connected sets only, each exactly once", detail::every_goal(),
                    choose_tree<Growth>);
}

}  // namespace coppice::princesses
