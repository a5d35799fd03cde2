// Keep the attacked columns and diagonals as bit masks, so that a row's free squares cost one step.
// Squares that a placed queen attacks are struck out from the start. No solution uses either kind.
#include <coppice/kernels/queens/board.hpp>

#include <bit>
#include <cstdlib>

namespace coppice::queens {
namespace {

// Counting on an empty board needs neither the row nor where the queens stand.
struct EmptyBoard {
    using Node = Attacks;
    static constexpr bool node_is_bytes = true;

    Mask board;

    explicit EmptyBoard(const Instance& instance) : board(whole_row(instance.n)) {}

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.columns == board; }
    void expand(const Node& node, auto&& child) const {
        for (Mask free = board & ~node.all(); free != 0; free &= free - 1) {
            child(node.with(free & -free));
        }
    }
};

class Bitboard {
public:
    struct Node {
        Attacks attacks;
        int rows;
        std::array<std::uint8_t, max_n> column;
    };
    static constexpr bool node_is_bytes = true;

    explicit Bitboard(const Instance& board) : n_(board.n), open_(open_columns(board)) {
        for (const Square& queen : board.placed) {
            const Mask bit = Mask{1} << queen.column;
            for (int row = 0; row < n_; ++row) {
                const int apart = std::abs(row - queen.row);
                if (apart > 0) open_[row] &= ~(bit | bit << apart | bit >> apart);
            }
        }
    }

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.rows == n_; }
    void expand(const Node& node, auto&& child) const {
        for (Mask free = open_[node.rows] & ~node.attacks.all(); free != 0; free &= free - 1) {
            Node next{node.attacks.with(free & -free), node.rows + 1, node.column};
            next.column[node.rows] = std::countr_zero(free);
            child(next);
        }
    }
    Solution solution(const Node& node) const {
        return {node.column.begin(), node.column.begin() + n_};
    }

private:
    int n_;
    std::array<Mask, max_n> open_;
};

}  // namespace

SearchTree bitboard_tree(const Instance& board, const SearchRequest& request) {
    const bool counts_empty_board = request.goal() == Goal::count && board.placed.empty();
    return counts_empty_board ? request.tree<EmptyBoard>(board) : request.tree<Bitboard>(board);
}

void add_bitboard(Puzzle<Instance>& puzzle) {
    puzzle.strategy("bitboard", "Keep attacked columns and diagonals as bit masks",
                    detail::all_but_best(), bitboard_tree);
}

}  // namespace coppice::queens
