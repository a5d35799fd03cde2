// What the strategies that choose cells in index order share: a search problem that lacks only
// `expand`.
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
    // Takes the first of `cells`, which are all later ones.
    static Node with_first(const Node& node, Mask cells) {
        const Mask cell = cells & -cells;
        return {node.chosen | cell, node.later & -cell & ~cell, node.left - 1};
    }

    // Visits the children that can still meet the quota.
    void choose_within_quota(const Node& node, auto&& visit) const {
        const int needed = grid.quota - objective(node);
        if (node.left == 0 || needed > node.left) return;
        for (Mask cells = needed == node.left ? node.later & grid.s : node.later;
             cells != 0 && count(cells & grid.s) >= needed; cells &= cells - 1) {
            visit(with_first(node, cells));
        }
    }

    // The most S that a set below this node can hold.
    int most_s(const Node& node) const {
        return objective(node) + std::min(node.left, count(node.later & grid.s));
    }

    // Whether the cells still to choose can connect those chosen.
    [[gnu::noinline]] bool can_join(const Node& node) const {
        Mask reached = node.chosen & -node.chosen;
        for (int bridges = node.left;; --bridges) {
            reached = grid.flood(reached, node.chosen);
            if ((node.chosen & ~reached) == 0) return true;
            const Mask further = grid.spread(reached) & node.later & ~reached;
            if (bridges == 0 || further == 0) return false;
            reached |= further;
        }
    }

    Grid<Mask> grid;
};

}  // namespace coppice::princesses
