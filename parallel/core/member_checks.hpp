// An optional member in the wrong form would be ignored, and the search would silently give a wrong
// answer. These checks turn each such mistake into a compile error.
#pragma once

#include <coppice/parallel/core/children.hpp>
#include <coppice/parallel/core/goals.hpp>
#include <coppice/parallel/core/misspellings.hpp>

namespace coppice::detail {

struct FlagNames {
    int minimise, minimize, expand_solutions, expand, expand_root, merge_key, partial_objective;
};

// A name is ambiguous here if P has any member of that name, even a private one.
template <class P>
struct Clash : std::conditional_t<std::is_final_v<P>, std::false_type, P>, FlagNames {};

// clang-format off
// Newer versions of clang check no access in a concept's argument, so each flag is first named alone.
template <class P>
concept BadMinimise =
    !requires { &P::minimise; requires IsFlag<&P::minimise>; } &&
    (requires { &P::minimise; } || requires { &P::minimize; } ||
     !requires { &Clash<P>::minimise; &Clash<P>::minimize; });

template <class P>
concept BadExpandSolutions =
    !requires { &P::expand_solutions; requires IsFlag<&P::expand_solutions>; } &&
    (requires { &P::expand_solutions; } || !requires { &Clash<P>::expand_solutions; });

// Only what can be called with a node counts: a knapsack may well have a vector named `weight`.
template <class P>
concept BadWeight =
    !HasWeight<P> && requires(P& problem, typename P::Node& node) { problem.weight(node); };

template <class P>
concept BadBound =
    !HasBound<P> && requires(P& problem, typename P::Node& node) { problem.bound(node); };

template <class P>
concept BadMergeKey = !HasMergeKey<P> && !requires { &Clash<P>::merge_key; };

template <class P>
concept BadPartialObjective =
    HasMergeKey<P> && !HasPartialObjective<P> && !requires { &Clash<P>::partial_objective; };

template <class P>
concept BadExpand = ByMasks<P> && !requires { &Clash<P>::expand; };

template <class P>
concept BadExpandRoot = ByMasks<P> && !HasExpandRoot<P> && !requires { &Clash<P>::expand_root; };

// Braces allow no narrowing.
template <class P>
concept NarrowsBit =
    ByMasks<P> && sizeof(Choices<P>) == 8 &&
    requires(P& problem, typename P::Node& node, std::uint16_t bit) { problem.child(node, {bit}); } &&
    !requires(P& problem, typename P::Node& node, Choices<P> bit) { problem.child(node, {bit}); };
// clang-format on

template <class P>
constexpr void check_forms_of_members() {
    static_assert(!BadMinimise<P>, "declare it public, as: static constexpr bool minimise = true;");
    static_assert(!BadExpandSolutions<P>,
                  "declare it public, as: static constexpr bool expand_solutions = true;");
    static_assert(!BadWeight<P>, "weight must be const, take a const Node& and return an integer");
    static_assert(!BadBound<P>, "bound must be const, take a const Node& and return a number");
    static_assert(!BadMergeKey<P>, "merge_key must be public and const, and take a const Node&");
    static_assert(
        !BadPartialObjective<P>,
        "partial_objective must be public and const, take a const Node& and return a number");
    static_assert(!BadExpand<P>,
                  "expand must be public and const, and take a const Node& and auto&& child; "
                  "remove it to search by choices and child");
    static_assert(!BadExpandRoot<P>, "expand_root must be public and const, and take auto&& child");
    static_assert(!MisspellsExpandSolutions<P>,
                  "a flag's name is close to expand_solutions, but the search would ignore it: "
                  "declare static constexpr bool expand_solutions = true;");
    static_assert(!MisspellsExpandRoot<P>,
                  "a member's name is close to expand_root, but the search would ignore it: name "
                  "it expand_root, or something else");
    static_assert(!NarrowsBit<P>, "child must take its bit in the type that choices returns");
    static_assert(!TravelsAsBytes<P> || std::is_trivially_copyable_v<typename P::Node>,
                  "node_is_bytes needs a Node that is trivially copyable and holds no pointer");
}

// clang-format off
// Any use of a private member is invalid, be it a function or data. But a call converts its
// arguments before it checks access, and this one instantiates `Alarm` when it becomes a Node.
template <class P, template <class> class Alarm>
struct Tripwire {
    template <class T>
        requires std::same_as<const T, const typename P::Node> && Alarm<const T>::value
    operator T&() const;
};

template <class Node>
struct PrivateWeight : std::true_type {
    static_assert(sizeof(Node) == 0,
                  "weight is not public, so the count would ignore it: make it public, or rename "
                  "it if it is not the number of solutions that a node stands for");
};

template <class Node>
struct PrivateBound : std::true_type {
    static_assert(sizeof(Node) == 0,
                  "bound is not public, so the search would ignore it: make it public, or rename "
                  "it if only expand is meant to use it");
};

template <class P>
constexpr void check_members_of_a_count() {
    static_assert(!MisspellsWeight<P>,
                  "a member's name is close to weight, but the count would ignore it: name it "
                  "weight if it is the number of solutions that a node stands for, or else rename it");
    if constexpr (!HasWeight<P> && !BadWeight<P>) {
        static_cast<void>(requires(P& p, Tripwire<P, PrivateWeight> node) { p.weight(node); });
    }
}

template <class P>
constexpr void check_members_of_best() {
    static_assert(!MisspellsMinimise<P>,
                  "a flag seems to give the direction, but only one name is read: declare "
                  "static constexpr bool minimise = true; or leave it out to maximise");
    static_assert(!MisspellsPartialObjective<P>,
                  "a member's name is close to partial_objective, but merging would ignore it and "
                  "prune better nodes: name it partial_objective, or something else");
    if constexpr (!HasBound<P> && !BadBound<P>) {
        static_cast<void>(requires(P& p, Tripwire<P, PrivateBound> node) { p.bound(node); });
    }
}
// clang-format on

template <class P, class Policy>
constexpr bool check_members() {
    check_forms_of_members<P>();
    if constexpr (std::same_as<Policy, CountGoal>) check_members_of_a_count<P>();
    if constexpr (std::same_as<Policy, BestGoal>) check_members_of_best<P>();
    return true;
}

}  // namespace coppice::detail
