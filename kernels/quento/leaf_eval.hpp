// What the baseline shares with its form in place: a search problem that lacks only `expand`.
#pragma once

#include <coppice/kernels/quento/board.hpp>

namespace coppice::quento {

template <Mode M>
class WholePaths {
public:
    struct Node {
        Cells used;
        Steps onward;
        int left;  // numbers still to take
        Path path;
    };
    static constexpr bool node_is_bytes = true;

    explicit WholePaths(const Instance& instance) : board(instance) {}

    Node root() const { return {.onward = board.starts, .left = board.numbers}; }
    bool is_solution(const Node& node) const {
        return node.left == 0 && (M == Mode::best || objective(node) == board.target);
    }
    int objective(const Node& node) const {
        int total = 0;
        for (int i = 0; i < board.numbers; ++i) total += board.steps[node.path[i]].gain;
        return total;
    }
    Solution solution(const Node& node) const { return board.cells_of(node.path); }

protected:
    Board board;
};

}  // namespace coppice::quento
