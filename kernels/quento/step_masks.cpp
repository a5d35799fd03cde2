// The pruning of `no-return`, for all of a digit's steps at once. A table gives, as a mask, the
// steps from which a walk can still close the gap, and a node holds a mask of the free steps from
// each digit. Each step that the two leave for the end makes one path, so the last are counted in
// bulk.
#include <coppice/kernels/quento/board.hpp>

#include <algorithm>
#include <bit>

namespace coppice::quento {
namespace {

// Bit k stands for the k-th step from a digit. Bits 12 to 15 name no step and are never cleared, so
// a finished path always matches in `mark`.
using StepMask = std::uint16_t;

constexpr int bulk_steps = 2;

template <int Digits>
class StepMasks {
    using FreeSteps = std::array<StepMask, Digits>;

    struct Move {
        FreeSteps spared;  // the steps that use neither of its cells
        int to;            // the digit's number
        int gain;
    };

public:
    struct Node {
        FreeSteps free;
        int digit;
        int left;  // steps still to take
        int gap;   // from the total to the target
    };
    static constexpr bool node_is_bytes = true;

    explicit StepMasks(const Instance& instance)
        : board_(instance),
          digits_((std::ssize(instance.cells) + 1) / 2),
          reach_(9 * board_.numbers),
          moves_(16 * digits_),
          viable_(board_.numbers * digits_ * (2 * reach_ + 1)) {
        plan_moves();
        for (int digit = 0; digit < digits_; ++digit) viable_[place(0, digit, 0)] = 0xffff;
        for (int left = 1; left < board_.numbers; ++left) {
            for_each_step([&](int digit, int k, const Step& /*step*/) { mark(left, digit, k); });
        }
    }

    // This `left` only keeps the root from being a solution.
    Node root() const { return {.left = board_.numbers + bulk_steps}; }
    void expand_root(auto&& visit) const {
        for (int start = board_.starts.begin; start < board_.starts.end; ++start) {
            const Step& step = board_.steps[start];
            const Node node{spared_by(step), step.to / 2, board_.numbers - 1,
                            board_.target - step.gain};
            if (std::abs(node.gap) <= 9 * node.left) visit(node);
        }
    }

    bool is_solution(const Node& node) const { return node.left <= bulk_steps; }
    std::uint32_t weight(const Node& node) const {
        if (node.left == 0) return 1;
        if (node.left == 1) return std::popcount(choices(node));
        std::uint32_t paths = 0;
        for (std::uint32_t steps = choices(node); steps != 0; steps &= steps - 1) {
            const Move& move = moves_[16 * node.digit + std::countr_zero(steps)];
            const StepMask free = node.free[move.to] & move.spared[move.to];
            paths +=
                std::popcount<StepMask>(free & viable_[place(1, move.to, node.gap - move.gain)]);
        }
        return paths;
    }

    std::uint32_t choices(const Node& node) const {
        return node.free[node.digit] & viable_[place(node.left, node.digit, node.gap)];
    }
    Node child(const Node& node, std::uint32_t bit) const {
        const Move& move = moves_[16 * node.digit + std::countr_zero(bit)];
        Node next{node.free, move.to, node.left - 1, node.gap - move.gain};
        for (int digit = 0; digit < Digits; ++digit) next.free[digit] &= move.spared[digit];
        return next;
    }

private:
    int place(int left, int digit, int gap) const {
        return (left * digits_ + digit) * (2 * reach_ + 1) + reach_ + gap;
    }

    void for_each_step(auto&& visit) const {
        for (const Step& start : board_.steps) {
            if (start.via >= 0) break;
            for (int index = start.onward.begin; index < start.onward.end; ++index) {
                visit(start.to / 2, index - start.onward.begin, board_.steps[index]);
            }
        }
    }

    FreeSteps spared_by(const Step& step) const {
        FreeSteps spared;
        for (int digit = 0; digit < Digits; ++digit) {
            spared[digit] =
                ~(using_[step.to][digit] | (step.via < 0 ? 0 : using_[step.via][digit]));
        }
        return spared;
    }

    // A step also rules out the way back to the digit that it leaves.
    void plan_moves() {
        for_each_step([this](int digit, int k, const Step& step) {
            for (const int cell : {step.via, step.to}) using_[cell][digit] |= 1 << k;
        });
        for_each_step([this](int digit, int k, const Step& step) {
            Move& move = moves_[16 * digit + k] = {spared_by(step), step.to / 2, step.gain};
            move.spared[move.to] &= ~using_[step.from][move.to];
        });
    }

    void mark(int left, int digit, int k) {
        const Move& move = moves_[16 * digit + k];
        const StepMask onward = move.spared[move.to];
        const StepMask* const after = &viable_[place(left - 1, move.to, 0)];
        StepMask* const before = &viable_[place(left, digit, move.gain)];
        for (int gap = -9 * (left - 1); gap <= 9 * (left - 1); ++gap) {
            before[gap] |= (after[gap] & onward) != 0 ? 1 << k : 0;
        }
    }

    Board board_;
    int digits_;
    int reach_;                                  // no gap that can be closed is wider
    std::array<FreeSteps, 2 * Digits> using_{};  // by cell
    std::vector<Move> moves_;                    // 16 for each digit
    std::vector<StepMask> viable_;
};

SearchTree step_masks_tree(const Instance& instance, const SearchRequest& request) {
    if (instance.cells.size() <= 64) return request.tree<StepMasks<32>>(instance);
    return request.tree<StepMasks<max_digits>>(instance);
}

}  // namespace

void add_step_masks(Puzzle<Instance>& puzzle) {
    puzzle.strategy("step-masks",
                    "Look up all the viable steps at once; count the last two in bulk",
                    {Goal::count}, step_masks_tree);
}

}  // namespace coppice::quento
