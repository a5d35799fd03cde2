// Turns a search problem into a strategy's tree. docs/library.md describes the public part.
#pragma once

#include <coppice/kernels/kernel.hpp>
#include <coppice/parallel/core/answers.hpp>
#include <coppice/parallel/forms/search_of.hpp>

#include <concepts>
#include <memory>
#include <type_traits>

namespace coppice {
namespace detail {

template <class P, class... Arguments>
concept ProblemFrom = Problem<P> &&(std::constructible_from<P, const Arguments&...> ||
                                    requires(const Arguments&... from) { P{from...}; });

template <class P>
concept HasSolution = requires(const P& problem, const typename P::Node& node) {
    { problem.solution(node) } -> std::convertible_to<Solution>;
};

// With weights, a problem does not visit every solution.
template <Problem P>
constexpr bool can_serve(Goal goal) {
    if (HasPasses<P> && goal != Goal::best &&
        (goal != Goal::any || Follows<P, Schedule::deepening>)) {
        return false;
    }
    if (goal == Goal::count) return true;
    return HasSolution<P> && !HasWeight<P> && (goal != Goal::best || HasObjective<P>);
}

// A member that is there, but in a form that costs the problem some goals.
template <Problem P>
constexpr std::string_view hindrance_in() {
    using Node = typename P::Node;
    if (!HasSolution<P> && requires(P & problem, Node & node) { problem.solution(node); }) {
        return "solution must be const, take a const Node& and return a std::vector<int>";
    }
    if (!HasObjective<P> && requires(P & problem, Node & node) { problem.objective(node); }) {
        return "objective must be const, take a const Node& and return a number";
    }
    return "";
}

// Takes the members whose flags are set, and the first such name of each other list.
using Flags = std::initializer_list<std::pair<std::string_view, bool>>;
ProblemFacts facts_from(Flags forms, Flags directions, Flags passes, Flags members);

template <Problem P>
[[gnu::cold]] ProblemFacts facts_of() {
    return facts_from({{"in place", InPlace<P>}, {"by masks", ByMasks<P>}, {"by value", true}},
                      {{"", !HasObjective<P>}, {"minimises", Minimises<P>}, {"maximises", true}},
                      {{"Deepening", Follows<P, Schedule::deepening>},
                       {"LimitedDiscrepancy", Follows<P, Schedule::discrepancy>},
                       {"Restarts", Follows<P, Schedule::restarts>}},
                      {{"solution", HasSolution<P>},
                       {"bound", HasBound<P>},
                       {"weight", HasWeight<P>},
                       {"merge_key", HasMergeKey<P>},
                       {"partial_objective", HasPartialObjective<P>},
                       {"expand_root", HasExpandRoot<P>},
                       {"expand_solutions", ExpandsSolutions<P>},
                       {"any_order", AllowsAnyOrder<P>},
                       {"node_is_bytes", TravelsAsBytes<P>}});
}

[[noreturn]] void throw_goal_not_served(Goal goal);
[[noreturn]] void throw_no_solution_kept();

template <Problem P, class Policy>
class TypedSolver final : public Solver {
public:
    TypedSolver(Goal goal, const OnSolution& on_solution, const auto&... arguments)
        : problem_(make_problem(arguments...)), search_(problem_, goal) {
        if constexpr (std::same_as<Policy, AllGoal>) {
            deliver_to<P>(search_, [this, on_solution](const Node& node) {
                if (on_solution) on_solution(problem_.solution(node));
            });
        } else if constexpr (keeps_solution && InPlace<P>) {
            keep_as<P>(search_,
                       [this](const Node& node) -> Solution { return problem_.solution(node); });
        } else if constexpr (keeps_solution) {
            keep_answers(search_, problem_);
        }
    }

    Search& search() override { return search_; }
    ProblemFacts facts() const override { return facts_of<P>(); }

    Solution solution() const override {
        if constexpr (keeps_solution && InPlace<P>) {
            if (const auto* const kept = solution_of<Solution>(search_)) return *kept;
        } else if constexpr (keeps_solution) {
            if (const Node* const node = solution_of<Node>(search_))
                return problem_.solution(*node);
        }
        throw_no_solution_kept();
    }

private:
    using Node = typename P::Node;

    // A state in place may be large, so only its Solution is kept.
    static constexpr bool keeps_solution =
        std::same_as<Policy, HitGoal> || std::same_as<Policy, BestGoal>;

    static P make_problem(const auto&... arguments) {
        if constexpr (std::is_aggregate_v<P>) {
            return P{arguments...};
        } else {
            return P(arguments...);
        }
    }

    P problem_;
    SearchOf<P, Policy> search_;
};

}  // namespace detail

// A problem that is ready to be searched, whatever its type.
using SearchTree = std::unique_ptr<detail::Solver>;

// What the harness asks of a strategy, before each search.
class SearchRequest {
public:
    SearchRequest(Goal goal, const detail::OnSolution& on_solution)
        : goal_(goal), on_solution_(on_solution) {}

    Goal goal() const { return goal_; }

    // Makes a P from the arguments. Each goal that P can serve costs a walker to compile, so name
    // the `Goals` of a problem that is meant only for some.
    template <Problem P, Goal... Goals, class... Arguments>
    SearchTree tree(
        const Arguments&... arguments) const requires detail::ProblemFrom<P, Arguments...> {
        static_assert((detail::can_serve<P>(Goals) && ...), "the problem cannot serve that goal");
        constexpr auto serves = [](Goal goal) {
            return sizeof...(Goals) == 0 ? detail::can_serve<P>(goal) : ((goal == Goals) || ...);
        };
        if constexpr (serves(Goal::count)) {
            if (goal_ == Goal::count) return solver<P, detail::CountGoal>(arguments...);
        }
        if constexpr (serves(Goal::first) || serves(Goal::any)) {
            const bool finds_one = goal_ == Goal::first || goal_ == Goal::any;
            if (finds_one) return solver<P, detail::HitGoal>(arguments...);
        }
        if constexpr (serves(Goal::all)) {
            if (goal_ == Goal::all) return solver<P, detail::AllGoal>(arguments...);
        }
        if constexpr (serves(Goal::best)) {
            if (goal_ == Goal::best) return solver<P, detail::BestGoal>(arguments...);
        }
        detail::throw_goal_not_served(goal_);
    }

private:
    template <Problem P, class Policy>
    SearchTree solver(const auto&... from) const {
        return std::make_unique<detail::TypedSolver<P, Policy>>(goal_, on_solution_, from...);
    }

    Goal goal_;
    const detail::OnSolution& on_solution_;
};

}  // namespace coppice
