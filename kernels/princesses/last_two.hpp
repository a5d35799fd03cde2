// The search of `last-two`, for sets of three cells or more.
#pragma once

#include <coppice/kernels/princesses/growth.hpp>

namespace coppice::princesses {

template <class Mask>
struct LastTwo : Growing<Mask> {
    using Growing<Mask>::Growing;
    using Growing<Mask>::grid;
    using typename Growing<Mask>::Node;

    bool is_solution(const Node& node) const { return node.left == 2; }
    std::uint64_t weight(const Node& node) const {
        const Mask allowed = node.spare == 0 ? grid.s : grid.all;
        const Mask not_both = node.spare == 1 ? ~grid.s : 0;
        return pairs_within(node, allowed) - pairs_within(node, not_both);
    }
    void expand(const Node& node, auto&& child) const { this->grow_s_first(node, child); }

    int pairs_within(const Node& node, Mask cells) const {
        const Mask frontier = node.frontier & cells;
        int pairs = count(frontier) * (count(frontier) - 1) / 2;
        for (const Mask moved : grid.moved(frontier)) pairs += count(moved & node.unseen & cells);
        return pairs;
    }
};

}  // namespace coppice::princesses
