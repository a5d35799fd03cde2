// The tree of `manhattan` by masks, with no table and no branch, so that it runs on vectors. A
// small board lies in the corner of a large one, whose numbers its cells and tiles take.
#pragma once

#include <coppice/kernels/tiles/board.hpp>

#include <cstdint>

namespace coppice::tiles {

class Packed {
public:
    using Word = std::uint32_t;

    static constexpr bool minimise = true;
    static constexpr bool any_order = true;
    static constexpr bool node_is_bytes = true;

    struct Node {
        Word top;  // four bits for each cell of two rows
        Word bottom;
        // From the highest bits down: the trail, the bound, the choices and the blank's cell. The
        // trail is a 1, and then two bits for each of the first eight moves.
        Word rest;
    };

    explicit Packed(const Instance& board);

    Node root() const { return root_; }
    bool is_solution(const Node& node) const {
        return ((node.top ^ goal_.top) | (node.bottom ^ goal_.bottom)) == 0;
    }
    int bound(const Node& node) const { return static_cast<int>((node.rest & bounds) >> bound_at); }
    int objective(const Node& node) const { return bound(node); }
    Word choices(const Node& node) const { return node.rest & every_move; }

    Node child(const Node& node, Word move) const {
        const Word byte = ((move >> 2) - (move >> 4 & 8)) & 24;  // 0, 8, 16 or 24
        const Word effect = effects >> byte;
        const Word step = (effect & 15) - 4;
        const Word blank = node.rest & 15;
        const Word from = blank + step;

        const Word tile = tile_at(node, from);
        const Word taken = tile << 4 * from % 32;
        const Word given = tile << 4 * blank % 32;
        const Word in_top = (taken & -Word{is_top(from)}) ^ (given & -Word{is_top(blank)});

        // The tile moves away from home if that lies on its own side of the blank.
        const Word axis = (-Word{(move & (up | down)) == 0} & 15) ^ 12;
        const bool goes_away = static_cast<int>(((tile & axis) - (blank & axis)) * step) > 0;
        const Word new_bound = (node.rest & bounds) + (goes_away ? 2 << bound_at : 0);

        const Word trail = node.rest & ~Word{0} << trail_at;
        const bool is_full = static_cast<int>(node.rest) < 0;
        const Word new_trail = is_full ? trail : trail << 2 | byte << (trail_at - 3);
        return {node.top ^ in_top, node.bottom ^ taken ^ given ^ in_top,
                new_trail | new_bound | (moves_from(from) & effect) | from};
    }

    // A node has no room for its path. But its trail leads to a small subtree that holds one.
    std::vector<int> solution(const Node& end) const;

private:
    // Of the blank.
    static constexpr Word up = 16, left = 32, right = 64, down = 128, every_move = 240;
    static constexpr int bound_at = 8, trail_at = 15;
    static constexpr Word bounds = 127 << bound_at;

    // A byte for each move: the moves that do not undo it, and 4 more than its step between cells.
    static constexpr Word effects = 0xe8'd5'b3'70;

    static bool is_top(Word cell) { return static_cast<int>(cell) < 8; }
    static Word tile_at(const Node& node, Word cell) {
        return (is_top(cell) ? node.top : node.bottom) >> 4 * cell % 32 & 15;
    }
    Word moves_from(Word blank) const {
        return moves_by_row_ >> (blank & 12) & moves_by_column_ >> (blank << 2 & 12) & every_move;
    }

    Word widened(int number) const { return number / side_ * max_side + number % side_; }
    void put(Node& node, int cell, int tile) const;
    bool find_path(const Node& node, const Node& end, std::vector<int>& moved) const;

    int side_;
    Word moves_by_row_;  // four bits for each
    Word moves_by_column_;
    Node root_{};
    Node goal_{};
};

}  // namespace coppice::tiles
