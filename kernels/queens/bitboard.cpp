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

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.columns == board; }
    Mask choices(const Node& node) const { return board & ~node.all(); }
    Node child(const Node& node, Mask queen) const { return node.with(queen); }
};

// For each row, the squares that no placed queen rules out.
Rows safe_squares(const Instance& board) {
    Rows safe = open_columns(board);
    for (const Square& queen : board.placed) {
        const Mask bit = Mask{1} << queen.column;
        for (int row = 0; row < board.n; ++row) {
            const int apart = std::abs(row - queen.row);
            if (apart > 0) safe[row] &= ~(bit | bit << apart | bit >> apart);
        }
    }
    return safe;
}

// Counting on any other board needs the row.
struct Completions {
    struct Node {
        Attacks attacks;
        int rows;
    };
    static constexpr bool node_is_bytes = true;

    int n;
    Rows safe;

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.rows == n; }
    Mask choices(const Node& node) const { return safe[node.rows] & ~node.attacks.all(); }
    Node child(const Node& node, Mask queen) const {
        return {node.attacks.with(queen), node.rows + 1};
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

    explicit Bitboard(const Instance& board) : n_(board.n), open_(safe_squares(board)) {}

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
    Rows open_;
};

}  // namespace

SearchTree bitboard_tree(const Instance& board, const SearchRequest& request) {
    if (request.goal() != Goal::count) {
        return request.tree<Bitboard, Goal::first, Goal::any, Goal::all>(board);
    }
    return board.placed.empty() ? request.tree<EmptyBoard>(whole_row(board.n))
                                : request.tree<Completions>(board.n, safe_squares(board));
}

void add_bitboard(Puzzle<Instance>& puzzle) {
    puzzle.strategy("bitboard", "Keep attacked columns and diagonals as bit masks",
                    detail::all_but_best(), bitboard_tree);
}

}  // namespace coppice::queens
