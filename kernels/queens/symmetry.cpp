// Use all eight rotations and reflections. A solution has one queen on each of the four edges, and
// the symmetries map such frames to each other, with as many solutions. So only one frame of each
// class is completed, and counted once for each frame of its class. The frame also prunes from the
// first row on. A placed queen breaks the symmetry, and then this is `bitboard`.
#include <coppice/kernels/queens/board.hpp>

#include <algorithm>
#include <cstdlib>

namespace coppice::queens {
namespace {

// Where each edge's queen stands, clockwise along that edge: bottom, left, top, right.
using Frame = std::array<int, 4>;

std::array<Square, 4> squares_of(const Frame& frame, int last) {
    return {{{last, last - frame[0]}, {last - frame[1], 0}, {0, frame[2]}, {frame[3], last}}};
}

// A queen in a corner stands on two edges.
bool is_peaceful(const std::array<Square, 4>& queens) {
    for (int i = 1; i < 4; ++i) {
        for (int j = 0; j < i; ++j) {
            const int down = std::abs(queens[i].row - queens[j].row);
            const int across = std::abs(queens[i].column - queens[j].column);
            if (queens[i] != queens[j] && (down == 0 || across == 0 || down == across))
                return false;
        }
    }
    return true;
}

// The size of the frame's class, or 0 if another frame stands for that class. The least one does:
// its bottom queen is the nearest to a corner, which gives a third fewer nodes than its top one.
int class_size(const Frame& frame, int last) {
    int fixed_by = 0;
    Frame turned = frame;
    for (int turns = 0; turns < 4; ++turns) {
        turned = {turned[3], turned[0], turned[1], turned[2]};
        const Frame mirrored{last - turned[0], last - turned[3], last - turned[2],
                             last - turned[1]};
        if (turned < frame || mirrored < frame) return 0;
        fixed_by += (turned == frame) + (mirrored == frame);
    }
    return 8 / fixed_by;
}

// Fills the rows that the frame leaves empty. Bit c - 1 stands for the column c.
template <class Word>
struct Frames {
    // A diagonal of a queen further down enters the board later. So each word has room on one side:
    // `left` holds the board in its top bits, and `right` in its bottom bits.
    struct Node {
        Word free;  // columns, and in the top bits the size of the frame's class
        Word left;
        Word right;
        Word filled;  // the rows below this one that hold a queen of the frame
    };
    static constexpr bool node_is_bytes = true;
    static constexpr int bits = 8 * sizeof(Word);
    static constexpr int largest_n = bits / 2 + 1;
    static constexpr int room = bits / 2 + 1;  // below the board, in `left`
    static constexpr Word columns = ~Word{0} >> room;

    int n;

    Node root() const { return {.free = columns}; }
    void expand_root(auto&& visit) const {
        for (int nearest = 0; 2 * nearest < n; ++nearest) {
            const int span = n - 2 * nearest;
            for (int rest = 0; rest < span * span * span; ++rest) {
                const Frame frame{nearest, nearest + rest % span, nearest + rest / span % span,
                                  nearest + rest / span / span};
                const std::array<Square, 4> queens = squares_of(frame, n - 1);
                const int size = is_peaceful(queens) ? class_size(frame, n - 1) : 0;
                if (size > 0) visit(inside(queens, size));
            }
        }
    }

    bool is_solution(const Node& node) const { return (node.free & columns) == 0; }
    Word weight(const Node& node) const { return node.free >> room; }
    Word choices(const Node& node) const {
        return node.free & columns & ~(node.left >> room | node.right);
    }
    Node child(const Node& node, Word queen) const {
        const Word down = 1 + (node.filled & 1) + (node.filled & node.filled >> 1 & 1);
        return {node.free ^ queen, (node.left | queen << room) << down,
                (node.right | queen) >> down, node.filled >> down};
    }

    // The node of the first empty row, as the child of a node for the top row.
    Node inside(const std::array<Square, 4>& queens, Word class_size) const {
        const auto bit = [](int position) {
            return position >= 0 && position < bits ? Word{1} << position : 0;
        };
        Node top{.free = (bit(n - 2) - 1) | class_size << room};
        for (const auto [row, column] : queens) {
            if (column < n - 1) top.free &= ~bit(column - 1);
            top.left |= bit(room + column - 1 - row);
            top.right |= bit(column - 1 + row);
            if (row < n - 1) top.filled |= bit(row - 1);
        }
        return child(top, 0);
    }
};

SearchTree symmetry_tree(const Instance& board, const SearchRequest& request) {
    if (!board.placed.empty() || board.n < 4) return bitboard_tree(board, request);
    return board.n <= Frames<std::uint32_t>::largest_n
               ? request.tree<Frames<std::uint32_t>>(board.n)
               : request.tree<Frames<std::uint64_t>>(board.n);
}

}  // namespace

void add_symmetry(Puzzle<Instance>& puzzle) {
    puzzle.strategy("symmetry", "Place the queens of the edges first, up to all eight symmetries",
                    {Goal::count}, symmetry_tree);
}

}  // namespace coppice::queens
