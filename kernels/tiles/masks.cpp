// The baseline's passes, on vectors. Only the last pass enters other nodes, since it ends at its
// first solution.
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/tiles/packed.hpp>
#include <coppice/parallel/passes.hpp>

#include <bit>

namespace coppice::tiles {

// A board that cannot be solved is given no moves.
Packed::Packed(const Instance& board)
    : side_(board.side),
      moves_by_row_(~(up | down << 4 * (side_ - 1))),
      moves_by_column_(~(left | right << 4 * (side_ - 1))) {
    for (int cell = 0; cell < std::ssize(board.tiles); ++cell) {
        put(root_, cell, board.tiles[cell]);
        put(goal_, cell, cell);
    }
    const Word blank = widened(blank_of(board));
    root_.rest = 1 << trail_at | manhattan_distance(board) << bound_at |
                 (is_solvable(board) ? moves_from(blank) : 0) | blank;
}

void Packed::put(Node& node, int cell, int tile) const {
    (is_top(widened(cell)) ? node.top : node.bottom) |= widened(tile) << 4 * widened(cell) % 32;
}

Solution Packed::solution(const Node& end) const {
    Solution moved;
    find_path(root_, end, moved);
    return moved;
}

bool Packed::find_path(const Node& node, const Node& end, Solution& moved) const {
    const int unmade = std::countl_zero(node.rest) - std::countl_zero(end.rest);
    if (bound(node) > bound(end) || unmade < 0) return false;
    if (node.rest >> trail_at != end.rest >> trail_at >> unmade) return false;
    if (is_solution(node)) return bound(node) == bound(end);
    for (Word moves = choices(node); moves != 0; moves &= moves - 1) {
        const Node next = child(node, moves & -moves);
        if (!find_path(next, end, moved)) continue;
        const auto tile = static_cast<int>(tile_at(node, next.rest & 15));
        moved.insert(moved.begin(), tile / max_side * side_ + tile % max_side);
        return true;
    }
    return false;
}

void add_masks(Puzzle<Instance>& puzzle) {
    puzzle.strategy<Deepening<Packed>>("masks", "The baseline's passes, on vectors");
}

}  // namespace coppice::tiles
