// Search only the left half of the first row, and count each solution there twice: its mirror image
// is the one solution that it stands for in the right half. The middle column of an odd board is
// its own image and counts once. A placed queen breaks the symmetry, and then this is `bitboard`.
#include <coppice/kernels/queens/board.hpp>

namespace coppice::queens {
namespace {

struct Mirror {
    struct Node {
        Attacks attacks;
        std::uint32_t images;
    };
    static constexpr bool node_is_bytes = true;

    int n;
    Mask board;

    Node root() const { return {}; }
    void expand_root(auto&& visit) const {
        for (int column = 0; 2 * column < n; ++column) {
            visit(Node{Attacks{}.with(Mask{1} << column), 2 * column + 1 == n ? 1U : 2U});
        }
    }

    bool is_solution(const Node& node) const { return node.attacks.columns == board; }
    std::uint32_t weight(const Node& node) const { return node.images; }
    Mask choices(const Node& node) const { return board & ~node.attacks.all(); }
    Node child(const Node& node, Mask queen) const {
        return {node.attacks.with(queen), node.images};
    }
};

SearchTree mirror_tree(const Instance& board, const SearchRequest& request) {
    if (!board.placed.empty()) return bitboard_tree(board, request);
    return request.tree<Mirror>(board.n, whole_row(board.n));
}

}  // namespace

void add_mirror(Puzzle<Instance>& puzzle) {
    puzzle.strategy("mirror", "Search half the first row, when no queen is placed", {Goal::count},
                    mirror_tree);
}

}  // namespace coppice::queens
