// What the rungs that choose cells in index order share: a search problem but for `expand`.
#pragma once

#include <coppice/kernels/princesses/grid.hpp>

#include <algorithm>

namespace coppice::princesses {

template <class Mask>
class InIndexOrder {
public:
    struct Node {
        Mask chosen;
        Mask later;  // the cells after the last one chosen
        int left;    // cells still to choose
    };
    static constexpr bool node_is_bytes = true;

    explicit InIndexOrder(const Instance& instance) : grid(instance) {}

    Node root() const { return {0, grid.all, grid.size}; }
    bool is_solution(const Node& node) const {
        return node.left == 0 && objective(node) >= grid.quota &&
               grid.flood(node.chosen & -node.chosen, node.chosen) == node.chosen;
    }
    int objective(const Node& node) const { return count(node.chosen & grid.s); }
    Solution solution(const Node& node) const { return grid.cells_of(node.chosen); }

protected:
    // One child for each later cell that passes the test.
    void choose_next(const Node& node, auto&& passes, auto&& child) const {
        if (node.left == 0) return;
        for (Mask later = node.later; later != 0; later &= later - 1) {
            const Node next{node.chosen | (later & -later), later & (later - 1), node.left - 1};
            if (passes(next)) child(next);
        }
    }

    // The most S that a set below this node can hold.
    int most_s(const Node& node) const {
        return objective(node) + std::min(node.left, count(node.later & grid.s));
    }

    Grid<Mask> grid;
};

}  // namespace coppice::princesses
