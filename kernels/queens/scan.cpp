// The baseline: try each column of the next row against every earlier queen. Only a square that is
// attacked, or that a placed queen of its row rules out, is passed over.
#include <coppice/kernels/queens/board.hpp>

#include <cstdlib>

namespace coppice::queens {
namespace {

class Scan {
public:
    struct Node {
        std::array<std::uint8_t, max_n> column;
        int rows;
    };
    static constexpr bool node_is_bytes = true;

    explicit Scan(const Instance& board) : n_(board.n), open_(open_columns(board)) {}

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.rows == n_; }
    void expand(const Node& node, auto&& child) const {
        Node next = node;
        ++next.rows;
        for (int column = 0; column < n_; ++column) {
            if ((open_[node.rows] >> column & 1) == 0 || is_attacked(node, column)) continue;
            next.column[node.rows] = column;
            child(next);
        }
    }
    Solution solution(const Node& node) const {
        return {node.column.begin(), node.column.begin() + n_};
    }

private:
    static bool is_attacked(const Node& node, int column) {
        for (int row = 0; row < node.rows; ++row) {
            const int apart = std::abs(node.column[row] - column);
            if (apart == 0 || apart == node.rows - row) return true;
        }
        return false;
    }

    int n_;
    Rows open_;
};

}  // namespace

void add_scan(Puzzle<Instance>& puzzle) {
    puzzle.strategy<Scan>("scan", "Test against every earlier queen");
}

}  // namespace coppice::queens
