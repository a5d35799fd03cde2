// Bitboard queens as a user would write it, with nothing of the kernel's.
#pragma once

#include <cstdint>

namespace coppice::yardsticks {

struct Queens {
    std::uint32_t board;
    struct Node {
        std::uint32_t columns, left, right;
    };

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.columns == board; }
    void expand(const Node& node, auto&& child) const {
        const auto attacked = node.columns | node.left | node.right;
        for (auto free = board & ~attacked; free != 0; free &= free - 1) {
            const auto queen = free & -free;
            child(Node{node.columns | queen, (node.left | queen) << 1, (node.right | queen) >> 1});
        }
    }
};

struct MaskQueens {
    std::uint32_t board;
    using Node = Queens::Node;

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.columns == board; }
    std::uint32_t choices(const Node& node) const {
        return board & ~(node.columns | node.left | node.right);
    }
    Node child(const Node& node, std::uint32_t queen) const {
        return {node.columns | queen, (node.left | queen) << 1, (node.right | queen) >> 1};
    }
};

inline Queens queens_of(int n) { return {(1U << n) - 1}; }

}  // namespace coppice::yardsticks
