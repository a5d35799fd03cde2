// The search in place. Its `Heuristic` never overestimates the moves that are left. That gives the
// estimate `of` a board, and its `change` if the tile in one cell slides to another.
#pragma once

#include <coppice/kernels/tiles/board.hpp>

#include <algorithm>
#include <array>
#include <cstdint>

namespace coppice::tiles {

inline constexpr int max_cells = max_side * max_side;

using Cells = std::array<std::int16_t, max_cells>;

class Manhattan {
public:
    explicit Manhattan(int side) {
        for (int tile = 1; tile < side * side; ++tile) {
            for (int cell = 0; cell < side * side; ++cell) {
                distances_[tile][cell] = static_cast<std::int8_t>(distance(tile, cell, side));
            }
        }
    }

    int of(const Cells& tiles) const {
        int sum = 0;
        for (int cell = 0; cell < max_cells; ++cell) sum += distances_[tiles[cell]][cell];
        return sum;
    }
    int change(const Cells& tiles, int from, int to) const {
        return distances_[tiles[from]][to] - distances_[tiles[from]][from];
    }

private:
    std::array<std::array<std::int8_t, max_cells>, max_cells> distances_{};
};

template <class Heuristic>
class Sliding {
public:
    static constexpr bool in_place = true;
    static constexpr bool minimise = true;

    struct Node {
        Cells tiles{};
        std::ptrdiff_t blank = 0;
        int last_blank = -1;
        std::ptrdiff_t moves = 0;
        int estimate = 0;
        std::array<std::int16_t, 256> moved{};  // no board needs more than 80 moves
    };

    // A board that cannot be solved is given no moves.
    explicit Sliding(const Instance& board) : heuristic_(board.side) {
        std::ranges::copy(board.tiles, root_.tiles.begin());
        root_.blank = blank_of(board);
        root_.estimate = heuristic_.of(root_.tiles);
        if (!is_solvable(board)) return;
        for (int cell = 0; cell < std::ssize(board.tiles); ++cell) {
            neighbours_[cell] = neighbours_of(cell, board.side);
        }
    }

    Node root() const { return root_; }
    bool is_solution(const Node& node) const { return node.estimate == 0; }
    std::int64_t objective(const Node& node) const { return node.moves; }
    std::int64_t bound(const Node& node) const { return node.moves + node.estimate; }
    std::vector<int> solution(const Node& node) const {
        return {node.moved.begin(), node.moved.begin() + node.moves};
    }

    // No shortest path undoes its last move.
    void expand(Node& node, auto&& child) const {
        const std::ptrdiff_t blank = node.blank;
        const int last_blank = node.last_blank;
        const int estimate = node.estimate;
        const std::ptrdiff_t move = node.moves++;
        node.last_blank = blank;
        for (const int from : neighbours_[blank]) {
            if (from == last_blank) continue;
            const std::int16_t tile = node.tiles[from];
            node.estimate = estimate + heuristic_.change(node.tiles, from, blank);
            node.tiles[blank] = node.moved[move] = tile;
            node.tiles[from] = 0;
            node.blank = from;
            child(node);
            node.tiles[from] = tile;
        }
        node.tiles[blank] = 0;
        node.blank = blank;
        node.last_blank = last_blank;
        node.estimate = estimate;
        node.moves = move;
    }

private:
    Heuristic heuristic_;
    Node root_;
    std::array<std::vector<int>, max_cells> neighbours_;
};

}  // namespace coppice::tiles
