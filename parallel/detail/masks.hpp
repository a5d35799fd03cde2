// A problem by masks, read as any other: a child for each bit of `choices`, lowest first.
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

template <ByMasks P>
using MaskOf = std::conditional_t<sizeof(Choices<P>) == 8, std::uint64_t, std::uint32_t>;

template <ByMasks P>
[[gnu::always_inline]] inline void for_each_child(const P& problem, const typename P::Node& node,
                                                  MaskOf<P> choices, auto&& visit) {
    for (; choices != 0; choices &= choices - 1) visit(problem.child(node, choices & -choices));
}

}  // namespace coppice::detail
