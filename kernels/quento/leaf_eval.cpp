// The baseline: walk every path, and evaluate its expression when it is complete. Nothing is
// pruned.
#include <coppice/kernels/quento/leaf_eval.hpp>

namespace coppice::quento {
namespace {

template <Mode M>
struct LeafEval : WholePaths<M> {
    using WholePaths<M>::WholePaths;
    using typename WholePaths<M>::Node;

    void expand(const Node& node, auto&& child) const {
        const auto any = [](int /*step*/) { return true; };
        this->board.extend(node, any, [&](Node& next, int step) {
            next.path[next.left] = step;
            child(next);
        });
    }
};

}  // namespace

void add_leaf_eval(Puzzle<Instance>& puzzle) {
    puzzle.strategy("leaf-eval", "Walk every path, and evaluate it when complete",
                    detail::every_goal(), choose_tree<LeafEval>);
}

}  // namespace coppice::quento
