// The five things that can be asked of a search tree.
#pragma once

#include <coppice/parallel/problem.hpp>
// That comes first, so that a problem's mistakes are reported without a long chain of includes.
#include <coppice/parallel/core/answers.hpp>
#include <coppice/parallel/forms/search_of.hpp>
#include <coppice/parallel/options.hpp>
#include <coppice/parallel/rule.hpp>
#include <coppice/parallel/supervise/run.hpp>

namespace coppice {

template <class Node>
struct Found : Result {
    std::optional<Node> solution = std::nullopt;
};

template <class Node, class Objective = std::int64_t>
struct Best : Found<Node> {
    std::optional<Objective> objective = std::nullopt;
};

namespace detail {

template <Problem P>
using BestOf = Best<Answer<P>, ObjectiveOf<P>>;

template <class Policy, Problem P, class Outcome = Found<Answer<P>>>
Outcome find(const P& problem, Goal goal, const Options& options) {
    SearchOf<P, Policy> search(problem, goal);
    keep_answers(search, problem);
    Outcome found;
    static_cast<Result&>(found) = run(search, options);
    if constexpr (Policy::has_incumbent) found.objective = decoded<P>(search.findings.code());
    if (Answer<P>* const solution = solution_of<Answer<P>>(search)) {
        found.solution.emplace(std::move(*solution));
    }
    return found;
}

}  // namespace detail

// Throws std::overflow_error if the count passes 2^64 - 1.
template <Problem P>
Result count_solutions(const P& problem, const Options& options = {}) {
    detail::SearchOf<P, detail::CountGoal> search(problem, Goal::count);
    return detail::run(search, options);
}

// The same, up to 2^128 - 1.
template <Problem P>
BasicResult<WideCount> count_wide(const P& problem, const Options& options = {}) {
    detail::SearchOf<P, detail::CountGoal> search(problem, Goal::count);
    return detail::run(search, options, {.counts_wide = true});
}

// The leftmost solution, on every engine.
template <Problem P>
Found<detail::Answer<P>> find_first(const P& problem, const Options& options = {}) {
    return detail::find<detail::HitGoal>(problem, Goal::first, options);
}

// Whichever solution a thread reaches soonest.
template <Problem P>
Found<detail::Answer<P>> find_any(const P& problem, const Options& options = {}) {
    return detail::find<detail::HitGoal>(problem, Goal::any, options);
}

// Branch and bound. When stopped at a limit, it gives the best solution so far.
template <OptimisationProblem P>
detail::BestOf<P> find_best(const P& problem, const Options& options = {}) {
    return detail::find<detail::BestGoal, P, detail::BestOf<P>>(problem, Goal::best, options);
}

// Solutions arrive in no fixed order, and never from two threads at once.
template <Problem P, std::invocable<const typename P::Node&> Callback>
Result for_each_solution(const P& problem, Callback&& callback, const Options& options = {}) {
    static_assert(!detail::HasWeight<P>,
                  "a problem with weight() does not visit every solution: use count_solutions");
    detail::SearchOf<P, detail::AllGoal> search(problem, Goal::all);
    detail::deliver_to<P>(search, std::ref(callback));
    return detail::run(search, options);
}

}  // namespace coppice
