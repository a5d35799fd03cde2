// Names that people write for the optional members whose loss would change an answer. C++20 cannot
// list a class's members, so each likely one is asked for. One that agrees with what the search
// will do is left alone.
#pragma once

#include <coppice/parallel/core/children.hpp>

namespace coppice::detail {

// clang-format off
// The address of a static member is a plain pointer, and only a constant can be an argument.
template <auto Member>
concept IsFlag = std::same_as<decltype(Member), const bool*> &&
                 requires { typename std::bool_constant<*Member>; };

#define COPPICE_FLAG_IS_NOT(name) \
    requires { requires IsFlag<&P::name>; requires P::name != Value; }

template <class P, bool Value>
concept MinimiseIsSaidNotToBe =
    COPPICE_FLAG_IS_NOT(minimize) || COPPICE_FLAG_IS_NOT(Minimise) || COPPICE_FLAG_IS_NOT(Minimize) ||
    COPPICE_FLAG_IS_NOT(MINIMISE) || COPPICE_FLAG_IS_NOT(MINIMIZE) ||
    COPPICE_FLAG_IS_NOT(kMinimise) || COPPICE_FLAG_IS_NOT(kMinimize) ||
    COPPICE_FLAG_IS_NOT(minimises) || COPPICE_FLAG_IS_NOT(minimizes) ||
    COPPICE_FLAG_IS_NOT(minimising) || COPPICE_FLAG_IS_NOT(minimizing) ||
    COPPICE_FLAG_IS_NOT(is_minimising) || COPPICE_FLAG_IS_NOT(is_minimizing) ||
    COPPICE_FLAG_IS_NOT(minimisation) || COPPICE_FLAG_IS_NOT(minimization) ||
    COPPICE_FLAG_IS_NOT(minimum) || COPPICE_FLAG_IS_NOT(min) || COPPICE_FLAG_IS_NOT(lower_is_better);

template <class P, bool Value>
concept MaximiseIsSaidNotToBe =
    COPPICE_FLAG_IS_NOT(maximise) || COPPICE_FLAG_IS_NOT(maximize) ||
    COPPICE_FLAG_IS_NOT(Maximise) || COPPICE_FLAG_IS_NOT(Maximize) ||
    COPPICE_FLAG_IS_NOT(MAXIMISE) || COPPICE_FLAG_IS_NOT(MAXIMIZE) ||
    COPPICE_FLAG_IS_NOT(kMaximise) || COPPICE_FLAG_IS_NOT(kMaximize) ||
    COPPICE_FLAG_IS_NOT(maximises) || COPPICE_FLAG_IS_NOT(maximizes) ||
    COPPICE_FLAG_IS_NOT(maximising) || COPPICE_FLAG_IS_NOT(maximizing) ||
    COPPICE_FLAG_IS_NOT(is_maximising) || COPPICE_FLAG_IS_NOT(is_maximizing) ||
    COPPICE_FLAG_IS_NOT(maximisation) || COPPICE_FLAG_IS_NOT(maximization) ||
    COPPICE_FLAG_IS_NOT(maximum) || COPPICE_FLAG_IS_NOT(max) || COPPICE_FLAG_IS_NOT(higher_is_better);

template <class P>
concept MisspellsMinimise =
    MinimiseIsSaidNotToBe<P, Minimises<P>> || MaximiseIsSaidNotToBe<P, !Minimises<P>>;

template <class P, bool Value = ExpandsSolutions<P>>
concept MisspellsExpandSolutions =
    COPPICE_FLAG_IS_NOT(expand_solution) || COPPICE_FLAG_IS_NOT(expands_solutions) ||
    COPPICE_FLAG_IS_NOT(expands_solution) || COPPICE_FLAG_IS_NOT(expandsolutions) ||
    COPPICE_FLAG_IS_NOT(expandSolutions) || COPPICE_FLAG_IS_NOT(ExpandSolutions) ||
    COPPICE_FLAG_IS_NOT(kExpandSolutions) || COPPICE_FLAG_IS_NOT(EXPAND_SOLUTIONS);

#undef COPPICE_FLAG_IS_NOT

#define COPPICE_WEIGHS(name) requires(P& problem, typename P::Node& node) { { problem.name(node) } -> Integer; }
#define COPPICE_VALUES(name) requires(P& problem, typename P::Node& node) { { problem.name(node) } -> Number; }

template <class P>
concept MisspellsWeight = !HasWeight<P> &&
    (COPPICE_WEIGHS(weights) || COPPICE_WEIGHS(Weight) || COPPICE_WEIGHS(wieght) ||
     COPPICE_WEIGHS(weigth) || COPPICE_WEIGHS(wight));

template <class P>
concept MisspellsPartialObjective = HasMergeKey<P> && !HasPartialObjective<P> &&
    (COPPICE_VALUES(partialObjective) || COPPICE_VALUES(PartialObjective) || COPPICE_VALUES(partial) ||
     COPPICE_VALUES(partial_obj) || COPPICE_VALUES(partial_objectives) ||
     COPPICE_VALUES(partial_cost) || COPPICE_VALUES(partial_value));

#undef COPPICE_VALUES
#undef COPPICE_WEIGHS

#define COPPICE_EXPANDS(name) requires(P& problem, AnyChild<typename P::Node>& child) { problem.name(child); }

// Only a problem by masks can have one.
template <class P>
concept MisspellsExpandRoot = ByMasks<P> && !HasExpandRoot<P> &&
    (COPPICE_EXPANDS(expand_roots) || COPPICE_EXPANDS(expandroot) || COPPICE_EXPANDS(expandRoot) ||
     COPPICE_EXPANDS(ExpandRoot) || COPPICE_EXPANDS(root_expand));

#undef COPPICE_EXPANDS
// clang-format on

}  // namespace coppice::detail
