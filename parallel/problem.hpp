// What a search problem is. docs/library.md describes each member.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

namespace coppice {
namespace detail {

// Stands in for the `child` argument of `expand` when a problem is checked.
template <class Node>
struct AnyChild {
    void operator()(const Node& node) const;
    std::optional<std::int64_t> incumbent() const;
    template <std::integral Integer>
    Integer random(Integer count) const;
};

template <class T>
concept Integer = std::integral<std::remove_cvref_t<T>>;

template <class T>
concept Real = std::floating_point<std::remove_cvref_t<T>>;

template <class T>
concept Number = Integer<T> || Real<T>;

template <class P>
concept InPlace = std::bool_constant<P::in_place>::value;

template <class P>
concept HasNode = std::copyable<typename P::Node> ||
    (InPlace<P>&& std::destructible<typename P::Node>);

// Unlike std::convertible_to, this needs no copy of a Node that is returned as such.
template <class T, class Node>
concept Becomes = std::same_as<T, Node> || std::convertible_to<T, Node>;

template <class P>
using NodeToExpand = std::conditional_t<InPlace<P>, typename P::Node, const typename P::Node>;

template <class P>
concept HasRoot = requires(const P& problem) {
    { problem.root() } -> Becomes<typename P::Node>;
};

template <class P>
concept HasIsSolution = requires(const P& problem, const typename P::Node& node) {
    { problem.is_solution(node) } -> std::convertible_to<bool>;
};

template <class P>
concept HasExpand = requires(const P& problem, NodeToExpand<P>& node,
                             AnyChild<typename P::Node>& child) {
    problem.expand(node, child);
};

template <class P>
using Choices = decltype(std::declval<const P&>().choices(std::declval<const typename P::Node&>()));

template <class P>
concept ByMasks = !InPlace<P> && !HasExpand<P> && Integer<Choices<P>> &&
                  (sizeof(Choices<P>) == 4 || sizeof(Choices<P>) == 8) &&
                  requires(const P& problem, const typename P::Node& node, Choices<P> bit) {
    { problem.child(node, bit) } -> Becomes<typename P::Node>;
};

template <class P>
concept GivesNoChildren = !HasExpand<P> && !ByMasks<P>;

template <class P>
concept ExpandChangesAValue = !HasExpand<P> && requires(const P& problem, typename P::Node& node,
                                                        AnyChild<typename P::Node>& child) {
    problem.expand(node, child);
};

// These two are negations so that a compiler shows only their names, which say what to fix.
template <class P>
concept HasExpandOrChoicesAndChild = !GivesNoChildren<P>;

template <class P>
concept DeclaresInPlaceIfExpandChangesTheNode = !ExpandChangesAValue<P>;

template <class P>
concept ExpandIsNoexcept = requires(const P& problem, NodeToExpand<P>& node,
                                    AnyChild<typename P::Node>& child) {
    { problem.expand(node, child) }
    noexcept;
};

template <class P>
concept HasWeight = requires(const P& problem, const typename P::Node& node) {
    { problem.weight(node) } -> Integer;
};

template <class P>
concept HasObjective = requires(const P& problem, const typename P::Node& node) {
    { problem.objective(node) } -> Number;
};

template <class P>
concept HasRealObjective = requires(const P& problem, const typename P::Node& node) {
    { problem.objective(node) } -> Real;
};

template <class P>
using ObjectiveOf = std::conditional_t<HasRealObjective<P>, double, std::int64_t>;

template <class P>
concept HasBound = requires(const P& problem, const typename P::Node& node) {
    { problem.bound(node) } -> Number;
};

template <class P>
concept HasRealBound = requires(const P& problem, const typename P::Node& node) {
    { problem.bound(node) } -> Real;
};

template <class P>
concept HasMergeKey = requires(const P& problem, const typename P::Node& node) {
    problem.merge_key(node);
};

template <class P>
concept HasPartialObjective = requires(const P& problem, const typename P::Node& node) {
    { problem.partial_objective(node) } -> Number;
};

template <class P>
concept HasRealPartialObjective = requires(const P& problem, const typename P::Node& node) {
    { problem.partial_objective(node) } -> Real;
};

template <class P>
concept Minimises = std::bool_constant<P::minimise>::value;

template <class P>
concept ExpandsSolutions = std::bool_constant<P::expand_solutions>::value;

template <class P>
concept AllowsAnyOrder = std::bool_constant<P::any_order>::value;

template <class P>
concept TravelsAsBytes = std::bool_constant<P::node_is_bytes>::value;

}  // namespace detail

template <class P>
concept Problem = detail::HasNode<P> && detail::HasRoot<P> && detail::HasIsSolution<P> &&
    detail::DeclaresInPlaceIfExpandChangesTheNode<P> && detail::HasExpandOrChoicesAndChild<P>;

template <class P>
concept OptimisationProblem = Problem<P> && detail::HasObjective<P>;

}  // namespace coppice
