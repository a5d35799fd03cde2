// The search of every strategy above the baseline. It carries the total along, and asks the
// strategy's Outlook what a step can still lead to:
//
//   can_gain(step, more, gap)  whether this step and `more` after it may add up to exactly `gap`
//   most_gain(step, more)      a bound on what they add up to, for `best`
#pragma once

#include <coppice/kernels/quento/board.hpp>

#include <type_traits>

namespace coppice::quento {

template <class Outlook, Mode M>
class Paths {
    struct NoPath {};

public:
    struct Node {
        Cells used;
        Steps onward;
        int left;  // numbers still to take
        int total;
        [[no_unique_address]] std::conditional_t<M == Mode::count, NoPath, Path> path;
    };
    static constexpr bool node_is_bytes = true;

    explicit Paths(const Instance& instance) : board(instance), outlook_(board) {}

    Node root() const { return {.onward = board.starts, .left = board.numbers}; }
    bool is_solution(const Node& node) const {
        return node.left == 0 && (M == Mode::best || node.total == board.target);
    }
    void expand(const Node& node, auto&& child) const {
        take_steps(
            node, [&](int step) { return is_promising(outlook_, node, step, child); }, child);
    }
    int objective(const Node& node) const { return node.total; }
    Solution solution(const Node& node) const requires(M != Mode::count) {
        return board.cells_of(node.path);
    }

protected:
    void take_steps(const Node& node, auto&& passes, auto&& child) const {
        board.extend(node, passes, [&](Node& next, int step) {
            next.total = node.total + board.steps[step].gain;
            if constexpr (M != Mode::count) next.path[next.left] = step;
            child(next);
        });
    }

    bool is_promising(const auto& outlook, const Node& node, int step, const auto& child) const {
        if constexpr (M == Mode::best) {
            const std::optional<std::int64_t> best = child.incumbent();
            return !best || node.total + outlook.most_gain(step, node.left - 1) > *best;
        } else {
            return outlook.can_gain(step, node.left - 1, board.target - node.total);
        }
    }

    Board board;

private:
    Outlook outlook_;
};

// Further than any path can get, and still safe to add to.
inline constexpr int unbounded = 1'000'000;

}  // namespace coppice::quento
