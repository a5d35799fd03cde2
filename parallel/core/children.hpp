// The children of a node, whether the problem gives them by `expand` or by masks.
#pragma once

#include <coppice/parallel/problem.hpp>

#include <utility>

namespace coppice::detail {

template <class P>
concept HasExpandRoot = ByMasks<P> &&
    requires(const P& problem, AnyChild<typename P::Node>& child) {
    problem.expand_root(child);
};

template <class P>
concept ExpandRootIsNoexcept = ByMasks<P> &&
    requires(const P& problem, AnyChild<typename P::Node>& child) {
    { problem.expand_root(child) }
    noexcept;
};

template <class P>
concept CanThrowThroughExpand = !ExpandIsNoexcept<P> && !ExpandRootIsNoexcept<P>;

template <ByMasks P>
using MaskOf = std::conditional_t<sizeof(Choices<P>) == 8, std::uint64_t, std::uint32_t>;

template <ByMasks P>
[[gnu::always_inline]] inline void for_each_child(const P& problem, const typename P::Node& node,
                                                  MaskOf<P> choices, auto&& visit) {
    for (; choices != 0; choices &= choices - 1) visit(problem.child(node, choices & -choices));
}

template <Problem P>
[[gnu::always_inline]] inline void expand_node(const P& problem, NodeToExpand<P>& node,
                                               auto& child) {
    if constexpr (ByMasks<P>) {
        for_each_child(problem, node, problem.choices(node), child);
    } else {
        problem.expand(node, child);
    }
}

}  // namespace coppice::detail
