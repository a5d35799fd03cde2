// What the strategies that grow connected sets share: a search problem that lacks only `expand`.
#pragma once

#include <coppice/kernels/princesses/grid.hpp>

#include <algorithm>

namespace coppice::princesses {

template <class Mask>
class Growing {
public:
    // A cell in none of the three masks has been passed over, and stays out of the set.
    struct Node {
        Mask chosen;
        Mask frontier;  // may be chosen next: any cell at the root, and after that a neighbour
        Mask unseen;    // not next to the set so far
        int left;       // cells still to choose
        int spare;      // how many of those may be Y
    };
    static constexpr bool node_is_bytes = true;

    explicit Growing(const Instance& instance) : grid(instance) {
        for (int cell = 0; cell < std::ssize(instance.cells); ++cell) {
            around_[cell] = grid.spread(Mask{1} << cell);
        }
    }

    Node root() const { return {0, grid.all, 0, grid.size, grid.size - grid.quota}; }
    bool is_solution(const Node& node) const { return node.left == 0 && node.spare >= 0; }
    int objective(const Node& node) const { return count(node.chosen & grid.s); }
    Solution solution(const Node& node) const { return grid.cells_of(node.chosen); }

protected:
    // Takes one cell of the frontier, and passes over all of the frontier but `rest`.
    Node grown(const Node& node, Mask cell, Mask rest) const {
        const bool is_root = node.chosen == 0;
        const Mask unseen = is_root ? rest : node.unseen;
        const Mask met = around_[first_of(cell)] & unseen;
        return {node.chosen | cell, is_root ? met : rest | met, unseen ^ met, node.left - 1,
                node.spare - ((cell & grid.s) == 0)};
    }

    // The cells that the quota lets in next.
    Mask affordable(const Node& node) const {
        if (node.spare < 0) return 0;
        return node.spare > 0 ? node.frontier : node.frontier & grid.s;
    }

    // The most S that the cells still to choose can add.
    int most_more_s(const Node& node) const {
        return std::min(node.left, count((node.frontier | node.unseen) & grid.s));
    }

    // One child for each cell that the quota lets in, S cells first, while enough cells remain.
    void grow_s_first(const Node& node, auto&& child) const {
        const int needed = node.left - node.spare;
        for (Mask rest = affordable(node); rest != 0;) {
            const Mask open = rest | node.unseen;
            if (count(open & grid.s) < needed || count(open) < node.left) return;
            const Mask choice = (rest & grid.s) != 0 ? rest & grid.s : rest;
            const Mask cell = choice & -choice;
            rest ^= cell;
            child(grown(node, cell, rest));
        }
    }

    Grid<Mask> grid;

private:
    std::array<Mask, 8 * sizeof(Mask)> around_{};
};

// The trees of `growth-quota` and of `last-two`.
SearchTree growth_quota_tree(const Instance& instance, const SearchRequest& request);
SearchTree last_two_tree(const Instance& instance, const SearchRequest& request);

}  // namespace coppice::princesses
