// Search only the left half of the first row, and count each solution there twice: its mirror image
// is the one solution that it stands for in the right half. The middle column of an odd board is
// its own image and counts once. A placed queen breaks the symmetry, and then this is `bitboard`.
#include <coppice/kernels/queens/board.hpp>

namespace coppice::queens {
namespace {

class Mirror {
public:
    struct Node {
        Attacks attacks;
        Mask first;  // the queen of the first row
    };
    static constexpr bool node_is_bytes = true;

    explicit Mirror(const Instance& board)
        : board_(whole_row(board.n)),
          half_(whole_row((board.n + 1) / 2)),
          middle_(static_cast<Mask>(board.n % 2) << board.n / 2) {}

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.attacks.columns == board_; }
    std::uint64_t weight(const Node& node) const { return node.first == middle_ ? 1 : 2; }
    void expand(const Node& node, auto&& child) const {
        const bool is_root = node.first == 0;
        for (Mask free = is_root ? half_ : board_ & ~node.attacks.all(); free != 0;
             free &= free - 1) {
            const Mask queen = free & -free;
            child(Node{node.attacks.with(queen), is_root ? queen : node.first});
        }
    }

private:
    Mask board_;
    Mask half_;
    Mask middle_;
};

SearchTree choose_tree(const Instance& board, const SearchRequest& request) {
    return board.placed.empty() ? request.tree<Mirror>(board) : bitboard_tree(board, request);
}

}  // namespace

void add_mirror(Puzzle<Instance>& puzzle) {
    puzzle.strategy("mirror", "Search half the first row, when no queen is placed", {Goal::count},
                    choose_tree);
}

}  // namespace coppice::queens
