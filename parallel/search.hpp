// The five things that can be asked of a search tree.
#pragma once

#include <coppice/parallel/problem.hpp>
// That comes first, so that a problem's mistakes are reported without a long chain of includes.
#include <coppice/parallel/detail/typed_search.hpp>
#include <coppice/parallel/options.hpp>
#include <coppice/parallel/rule.hpp>

namespace coppice {

template <class Node>
struct Found : Result {
    std::optional<Node> solution = std::nullopt;
};

template <class Node>
struct Best : Found<Node> {
    std::optional<std::int64_t> objective = std::nullopt;
};

namespace detail {

template <class P, template <class> class GoalPolicy>
Found<Answer<P>> find(TypedSearch<P, GoalPolicy>& search, const Options& options) {
    Found<Answer<P>> found{run(search, options)};
    if (found.solutions > 0) found.solution.emplace(answer_in<P>(*search.findings().solution));
    return found;
}

}  // namespace detail

// Throws std::overflow_error if the count passes 2^64 - 1.
template <Problem P>
Result count_solutions(const P& problem, const Options& options = {}) {
    detail::TypedSearch<P, detail::CountGoal> search(problem, Goal::count);
    return detail::run(search, options);
}

// The leftmost solution, on every engine.
template <Problem P>
Found<detail::Answer<P>> find_first(const P& problem, const Options& options = {}) {
    detail::TypedSearch<P, detail::HitGoal> search(problem, Goal::first);
    return detail::find(search, options);
}

// Whichever solution a thread reaches soonest.
template <Problem P>
Found<detail::Answer<P>> find_any(const P& problem, const Options& options = {}) {
    detail::TypedSearch<P, detail::HitGoal> search(problem, Goal::any);
    return detail::find(search, options);
}

// Branch and bound. When stopped at a limit, it gives the best solution so far.
template <OptimisationProblem P>
Best<detail::Answer<P>> find_best(const P& problem, const Options& options = {}) {
    detail::TypedSearch<P, detail::BestGoal> search(problem, Goal::best);
    return {detail::find(search, options), search.objective()};
}

// Solutions arrive in no fixed order, and never from two threads at once.
template <Problem P, std::invocable<const typename P::Node&> Callback>
Result for_each_solution(const P& problem, Callback&& callback, const Options& options = {}) {
    static_assert(!detail::HasWeight<P>,
                  "a problem with weight() does not visit every solution: use count_solutions");
    detail::TypedSearch<P, detail::AllGoal> search(problem, Goal::all);
    search.findings().on_solution = std::ref(callback);
    return detail::run(search, options);
}

}  // namespace coppice
