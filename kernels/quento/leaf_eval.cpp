// The baseline: walk every path, and evaluate its expression when it is complete. Nothing is
// pruned.
#include <coppice/kernels/quento/board.hpp>

namespace coppice::quento {
namespace {

template <Mode M>
class LeafEval {
public:
    struct Node {
        Cells used;
        Steps onward;
        int left;  // numbers still to take
        Path path;
    };
    static constexpr bool node_is_bytes = true;

    explicit LeafEval(const Instance& instance) : board_(instance) {}

    Node root() const { return {.onward = board_.starts, .left = board_.numbers}; }
    bool is_solution(const Node& node) const {
        return node.left == 0 && (M == Mode::best || objective(node) == board_.target);
    }
    void expand(const Node& node, auto&& child) const {
        const auto any = [](int /*step*/) { return true; };
        board_.extend(node, any, [&](Node& next, int step) {
            next.path[next.left] = step;
            child(next);
        });
    }
    int objective(const Node& node) const {
        int total = 0;
        for (int i = 0; i < board_.numbers; ++i) total += board_.steps[node.path[i]].gain;
        return total;
    }
    Solution solution(const Node& node) const { return board_.cells_of(node.path); }

private:
    Board board_;
};

}  // namespace

void add_leaf_eval(Puzzle<Instance>& puzzle) {
    puzzle.strategy("leaf-eval", "Walk every path, and evaluate it when complete",
                    detail::every_goal(), choose_tree<LeafEval>);
}

}  // namespace coppice::quento
