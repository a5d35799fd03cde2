// Tilings of a board, cell by cell. The yardsticks time these too.
#pragma once

#include <bit>
#include <cstdint>

namespace coppice::test {

struct Dominoes {
    struct Node {
        std::uint32_t cell;   // the first that is free
        std::uint32_t taken;  // from that one on
    };
    std::uint32_t rows;
    std::uint32_t columns = rows;

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.cell == rows * columns; }
    std::uint64_t merge_key(const Node& node) const {
        return std::uint64_t{node.cell} << 32 | node.taken;
    }
    void expand(const Node& node, auto&& child) const {
        const auto place = [&](std::uint32_t other) {
            const std::uint32_t taken = node.taken | 1 | other;
            const int filled = std::countr_one(taken);
            child(Node{node.cell + filled, taken >> filled});
        };
        if ((node.cell + 1) % columns != 0 && (node.taken & 2) == 0) place(2);
        if (node.cell + columns < rows * columns) place(1U << columns);
    }
};

struct DominoesInPlace : Dominoes {
    static constexpr bool in_place = true;

    void expand(Node& state, auto&& child) const {
        const Node before = state;
        Dominoes::expand(before, [&](const Node& next) { child(state = next); });
        state = before;
    }
};

}  // namespace coppice::test
