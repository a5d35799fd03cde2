// The tree of `manhattan` by masks, with no table and no branch, so that it runs on vectors. A
// small board lies in the corner of a large one.
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/tiles/board.hpp>
#include <coppice/parallel/passes.hpp>

#include <bit>

namespace coppice::tiles {
namespace {

using Word = std::uint32_t;

class Packed {
public:
    static constexpr bool minimise = true;
    static constexpr bool any_order = true;
    static constexpr bool node_is_bytes = true;

    struct Node {
        // Two bits for each cell: the home row and the home column of its tile.
        Word rows;
        Word columns;
        // From the top: the trail, 7 bits of the bound, the 4 moves that do not undo the last, and
        // the blank's cell. The trail is a 1, and then 2 bits for each of the first 8 moves.
        Word rest;
    };

    // A board that cannot be solved is given no moves.
    explicit Packed(const Instance& board) : side_(board.side) {
        for (int cell = 0; cell < std::ssize(board.tiles); ++cell) {
            put(root_, cell, board.tiles[cell]);
            put(goal_, cell, cell);
        }
        root_.rest = 1 << trail_at | manhattan_distance(board) << bound_at |
                     (is_solvable(board) ? every_move : 0) << moves_at | widened(blank_of(board));
        moves_by_row_ = ~(up | down << 4 * (side_ - 1));
        moves_by_column_ = ~(left | right << 4 * (side_ - 1));
    }

    Node root() const { return root_; }
    bool is_solution(const Node& node) const {
        return ((node.rows ^ goal_.rows) | (node.columns ^ goal_.columns)) == 0;
    }
    int bound(const Node& node) const { return static_cast<int>(node.rest >> bound_at & 127); }
    int objective(const Node& node) const { return bound(node); }

    Word choices(const Node& node) const {
        return node.rest >> moves_at & moves_by_row_ >> (node.rest & 12) &
               moves_by_column_ >> (node.rest << 2 & 12) & every_move;
    }

    Node child(const Node& node, Word move) const {
        const Word number = (move >> 1) - (move >> 3);
        const Word effect = effects >> 8 * number;
        const Word blank = node.rest & 15;
        const Word from = blank + (effect & 15) - 4;
        const Word row = node.rows >> 2 * from & 3;
        const Word column = node.columns >> 2 * from & 3;

        // How far the tile's home lies beyond the blank, along the move.
        const auto beyond = static_cast<int>((move & (up | down)) != 0 ? row - (blank >> 2)
                                                                       : column - (blank & 3));
        const bool goes_away = (move < right ? -beyond : beyond) > 0;
        const Word trail = node.rest >> trail_at;
        const Word longer = static_cast<int>(node.rest) < 0 ? trail : trail << 2 | number;
        return {node.rows ^ row << 2 * from ^ row << 2 * blank,
                node.columns ^ column << 2 * from ^ column << 2 * blank,
                longer << trail_at | ((node.rest & 127 << bound_at) + (goes_away ? 2 << bound_at : 0)) |
                    (effect & every_move << moves_at) | from};
    }

    // A node has no room for its path. But its trail leads to a small subtree that holds one.
    Solution solution(const Node& end) const {
        Solution moved;
        find_path(root_, end, moved);
        return moved;
    }

private:
    // Of the blank.
    static constexpr Word up = 1, left = 2, right = 4, down = 8, every_move = 15;
    static constexpr int moves_at = 4, bound_at = 8, trail_at = 15;

    // A byte for each move: those that may follow it, and 4 more than the change of the cell.
    static constexpr Word effects = 0xe8'd5'b3'70;

    Word widened(int cell) const { return cell / side_ * max_side + cell % side_; }
    void put(Node& node, int cell, int tile) const {
        node.rows |= static_cast<Word>(tile / side_) << 2 * widened(cell);
        node.columns |= static_cast<Word>(tile % side_) << 2 * widened(cell);
    }
    int tile_at(const Node& node, Word cell) const {
        return static_cast<int>((node.rows >> 2 * cell & 3) * side_ + (node.columns >> 2 * cell & 3));
    }

    bool find_path(const Node& node, const Node& end, Solution& moved) const {
        const int unmade = std::countl_zero(node.rest) - std::countl_zero(end.rest);
        if (bound(node) > bound(end) || unmade < 0) return false;
        if (node.rest >> trail_at != end.rest >> trail_at >> unmade) return false;
        if (is_solution(node)) return bound(node) == bound(end);
        for (Word moves = choices(node); moves != 0; moves &= moves - 1) {
            const Node next = child(node, moves & -moves);
            if (!find_path(next, end, moved)) continue;
            moved.insert(moved.begin(), tile_at(node, next.rest & 15));
            return true;
        }
        return false;
    }

    int side_;
    Node root_{};
    Node goal_{};
    Word moves_by_row_;  // 4 bits for each
    Word moves_by_column_;
};

}  // namespace

void add_masks(Puzzle<Instance>& puzzle) {
    puzzle.strategy<Deepening<Packed>>("masks", "The baseline's passes, on vectors");
}

}  // namespace coppice::tiles
