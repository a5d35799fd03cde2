// Turns a search problem into a rung of a kernel's ladder.
#pragma once

#include <coppice/kernels/kernel.hpp>
#include <coppice/parallel/detail/typed_search.hpp>

#include <concepts>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace coppice::detail {

template <class P, class I>
concept ProblemOf = Problem<P> &&
    (std::constructible_from<P, const I&> || requires(const I& instance) { P{instance}; });

template <class P>
concept HasSolution = requires(const P& problem, const typename P::Node& node) {
    { problem.solution(node) } -> std::convertible_to<Solution>;
};

// With weights, a problem does not visit every solution.
template <class P>
concept ListsSolutions = HasSolution<P> && !HasWeight<P>;

template <class I>
const I& instance_as(const Instance& instance) {
    if (const I* typed = std::any_cast<I>(&instance)) return *typed;
    throw std::invalid_argument("this strategy takes another type of instance than its kernel's");
}

template <class P, class I>
P make_problem(const I& instance) {
    if constexpr (std::is_aggregate_v<P>) {
        return P{instance};
    } else {
        return P(instance);
    }
}

template <class P, template <class> class GoalPolicy>
class TypedSolver final : public Solver {
public:
    template <class I>
    TypedSolver(const I& instance, Goal goal, OnSolution on_solution = {})
        : problem_(make_problem<P>(instance)),
          search_(problem_, goal),
          on_solution_(std::move(on_solution)) {
        if constexpr (std::same_as<GoalPolicy<P>, AllGoal<P>>) {
            search_.findings().on_solution = [this](const typename P::Node& node) {
                if (on_solution_) on_solution_(problem_.solution(node));
            };
        }
    }

    Search& search() override { return search_; }

    Solution solution() const override {
        if constexpr (HasSolution<P>) {
            if (const auto& node = search_.findings().solution) return problem_.solution(*node);
        }
        throw std::logic_error("this search has no solution to give");
    }

private:
    P problem_;
    TypedSearch<P, GoalPolicy> search_;
    OnSolution on_solution_;
};

// Each of these three compiles only the walkers that its goals need, so that a strategy may serve
// different goals with different problems.

template <class P, class I>
std::unique_ptr<Solver> count_solver(const I& instance) {
    return std::make_unique<TypedSolver<P, CountGoal>>(instance, Goal::count);
}

template <class P, class I>
std::unique_ptr<Solver> best_solver(const I& instance) {
    return std::make_unique<TypedSolver<P, BestGoal>>(instance, Goal::best);
}

// For `first`, `any` and `all`.
template <class P, class I>
std::unique_ptr<Solver> list_solver(const I& instance, Goal goal, OnSolution on_solution) {
    if (goal != Goal::all) return std::make_unique<TypedSolver<P, HitGoal>>(instance, goal);
    return std::make_unique<TypedSolver<P, AllGoal>>(instance, goal, std::move(on_solution));
}

template <class P>
std::vector<Goal> goals_of() {
    if (!ListsSolutions<P>) return {Goal::count};
    if (!HasObjective<P>) return {Goal::count, Goal::first, Goal::any, Goal::all};
    return {Goal::count, Goal::first, Goal::any, Goal::best, Goal::all};
}

// The goal must be one of goals_of<P>().
template <class P, class I>
std::unique_ptr<Solver> make_solver(const I& instance, Goal goal,
                                    [[maybe_unused]] OnSolution on_solution) {
    if (goal == Goal::count) return count_solver<P>(instance);
    if constexpr (ListsSolutions<P>) {
        if (goal != Goal::best) return list_solver<P>(instance, goal, std::move(on_solution));
        if constexpr (HasObjective<P>) return best_solver<P>(instance);
    }
    throw std::invalid_argument("this strategy does not offer that goal");
}

// A strategy that picks its problem by the goal or by the instance.
template <class I>
Strategy make_strategy(std::string name, std::string idea, std::vector<Goal> goals,
                       std::unique_ptr<Solver> (*prepare)(const I&, Goal, OnSolution)) {
    return {std::move(name), std::move(idea), std::move(goals),
            [prepare](const Instance& instance, Goal goal, OnSolution on_solution) {
                return prepare(instance_as<I>(instance), goal, std::move(on_solution));
            }};
}

// The same, for one that only counts.
template <class I>
Strategy make_counting_strategy(std::string name, std::string idea,
                                std::unique_ptr<Solver> (*prepare)(const I&)) {
    return {std::move(name),
            std::move(idea),
            {Goal::count},
            [prepare](const Instance& instance, Goal /*goal*/, const OnSolution& /*on_solution*/) {
                return prepare(instance_as<I>(instance));
            }};
}

// P is built from a `const I&`. With weight(), or without solution(), it offers only `count`.
// Otherwise it offers `count`, `first`, `any` and `all`, and `best` if it has objective().
template <class P, class I>
requires ProblemOf<P, I> Strategy make_strategy(std::string name, std::string idea) {
    return make_strategy(std::move(name), std::move(idea), goals_of<P>(), make_solver<P, I>);
}

}  // namespace coppice::detail
