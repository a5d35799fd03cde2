// The baseline: form every subset of the right size in index order. At the end test the quota, and
// then connectivity by flood fill. Nothing is pruned.
#include <coppice/kernels/princesses/subsets.hpp>

namespace coppice::princesses {
namespace {

template <class Mask>
struct Subsets : InIndexOrder<Mask> {
    using InIndexOrder<Mask>::InIndexOrder;
    using typename InIndexOrder<Mask>::Node;

    void expand(const Node& node, auto&& child) const {
        if (node.left == 0) return;
        for (Mask later = node.later; later != 0; later &= later - 1) {
            child(Node{node.chosen | (later & -later), later & (later - 1), node.left - 1});
        }
    }
};

}  // namespace

void add_subsets(Puzzle<Instance>& puzzle) {
    puzzle.strategy("subsets", "Test every subset for the quota, then connectivity",
                    detail::every_goal(), choose_tree<Subsets>);
}

}  // namespace coppice::princesses
