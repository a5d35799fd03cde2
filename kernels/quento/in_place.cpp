// The baseline's tree on one path: take a step, search on, and take it back.
#include <coppice/kernels/quento/leaf_eval.hpp>

namespace coppice::quento {
namespace {

template <Mode M>
struct InPlace : WholePaths<M> {
    static constexpr bool in_place = true;
    using WholePaths<M>::WholePaths;
    using typename WholePaths<M>::Node;

    void expand(Node& state, auto&& child) const {
        if (state.left == 0) return;
        const Cells used = state.used;
        const Steps onward = state.onward;
        const int position = --state.left;
        for (int index = onward.begin; index < onward.end; ++index) {
            const Step& step = this->board.steps[index];
            if (used.meets(step.cells)) continue;
            state.used = used.with(step.cells);
            state.onward = step.onward;
            state.path[position] = index;
            child(state);
        }
        ++state.left;
        state.onward = onward;
        state.used = used;
    }
};

}  // namespace

void add_in_place(Puzzle<Instance>& puzzle) {
    puzzle.strategy("in-place", "The baseline, on one state that is changed and restored",
                    detail::every_goal(), choose_tree<InPlace>);
}

}  // namespace coppice::quento
