// What is kept of a solution until the search ends.
#pragma once

#include <coppice/parallel/problem.hpp>

#include <memory>
#include <string>
#include <utility>
#include <variant>

namespace coppice::detail {

template <class P>
concept HasOwnSolution = requires(const P& problem, const typename P::Node& node) {
    problem.solution(node);
};

template <class P>
struct OwnSolution : std::type_identity<std::monostate> {};

template <HasOwnSolution P>
struct OwnSolution<P> : std::remove_cvref<decltype(std::declval<const P&>().solution(
                            std::declval<const typename P::Node&>()))> {};

template <class P>
concept HasCopyableNode = std::copy_constructible<typename P::Node>;

// A copy of an in-place solution, taken before the state changes. It is on the heap, as a state may
// be larger than a stack.
template <class P>
struct Snapshot {
    std::unique_ptr<typename P::Node> node;
    std::optional<typename OwnSolution<P>::type> own;
    std::string path;  // packed, if the search has a Wire

    void take(const P& problem, const typename P::Node& state, bool prefers_own) {
        if constexpr (HasCopyableNode<P>) {
            if (!prefers_own) return node.reset(new typename P::Node(state));
        }
        if constexpr (HasOwnSolution<P>) own.emplace(problem.solution(state));
    }
};

template <class P>
using Kept = std::conditional_t<InPlace<P>, Snapshot<P>, typename P::Node>;

// What the find_ functions give.
template <class P>
using Answer =
    std::conditional_t<HasCopyableNode<P>, typename P::Node, typename OwnSolution<P>::type>;

template <class P>
Answer<P>&& answer_in(Kept<P>& kept) {
    if constexpr (!InPlace<P>) {
        return std::move(kept);
    } else if constexpr (HasCopyableNode<P>) {
        return std::move(*kept.node);
    } else {
        static_assert(HasOwnSolution<P>,
                      "this Node cannot be copied, so give the problem a member solution(node) "
                      "that returns what to keep of it");
        return std::move(*kept.own);
    }
}

}  // namespace coppice::detail
