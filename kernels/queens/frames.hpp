// The problem of `symmetry`. A frame is the queens on the four edges.
#pragma once

#include <coppice/kernels/queens/instance.hpp>

#include <array>
#include <cstdint>

namespace coppice::queens {

struct FrameClass {
    std::array<Square, 4> queens;  // of the frame that stands for it
    int size;
};

std::vector<FrameClass> frame_classes(int n);

// Fills the rows that the frame leaves empty. Bit c - 1 stands for the column c.
//
// A diagonal of a queen further down enters the board later. So each word has room on one side:
// `left` holds the board in its top bits, and `right` in its bottom bits. The largest board that
// a word could hold has one diagonal too many each way. If `HasLate`, those wait in `free`.
template <class Word, bool HasLate = false>
struct Frames {
    struct Node {
        Word free;  // from the bottom: columns, the size of the frame's class, and late diagonals
        Word left;
        Word right;
        Word filled;  // the rows below this one that hold a queen of the frame
    };
    static constexpr bool node_is_bytes = true;
    static constexpr int bits = 8 * sizeof(Word);
    static constexpr int width = bits / 2 + (HasLate ? 1 : 0);
    static constexpr int largest_n = width + 2;
    static constexpr int room = bits - width;  // below the board, in `left`
    static constexpr Word columns = ~Word{0} >> room;

    // A move goes down at most three rows.
    static constexpr int late_left_at = width + 4;
    static constexpr Word late_right = Word{7} << (bits - 3);

    int n;

    Node root() const { return {.free = columns}; }
    void expand_root(auto&& visit) const {
        for (const FrameClass& frame : frame_classes(n)) visit(inside(frame));
    }

    bool is_solution(const Node& node) const { return (node.free & columns) == 0; }
    Word weight(const Node& node) const { return node.free >> width & 15; }
    Word choices(const Node& node) const {
        return node.free & columns & ~(node.left >> room | node.right);
    }
    Node child(const Node& node, Word queen) const {
        const Word down = rows_to_next(node.filled);
        Node next{node.free ^ queen, (node.left | queen << room) << down,
                  (node.right | queen) >> down, node.filled >> down};
        if constexpr (HasLate) {
            next.left |= node.free >> late_left_at & 7;
            next.right |= node.free & late_right;
            next.free &= (Word{1} << late_left_at) - 1;
        }
        return next;
    }

    static Word rows_to_next(Word filled) { return 1 + (filled & 1) + (filled & filled >> 1 & 1); }

    // The frame alone, seen from a row. What a word cannot hold is left out.
    Node seen_from(int own_row, const FrameClass& frame) const {
        const auto bit = [](int position) {
            return position >= 0 && position < bits ? Word{1} << position : 0;
        };
        Node node{.free = (bit(n - 2) - 1) | static_cast<Word>(frame.size) << width};
        for (const auto [row, column] : frame.queens) {
            if (column < n - 1) node.free &= ~bit(column - 1);
            node.left |= bit(room + column - 1 - (row - own_row));
            node.right |= bit(column - 1 + (row - own_row));
            if (row < n - 1) node.filled |= bit(row - own_row - 1);
        }
        return node;
    }

    // The node of the first empty row.
    Node inside(const FrameClass& frame) const {
        const int row = static_cast<int>(rows_to_next(seen_from(0, frame).filled));
        Node node = seen_from(row, frame);
        if constexpr (HasLate) {
            const Node next = seen_from(row + static_cast<int>(rows_to_next(node.filled)), frame);
            node.free |= (next.left & 7) << late_left_at | (next.right & late_right);
        }
        return node;
    }
};

}  // namespace coppice::queens
