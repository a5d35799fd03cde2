// Turns a trial's form and goal into types.
#include <coppice/parallel/passes.hpp>

#include "trial.hpp"

namespace coppice::test {
namespace {

using OnSolution = std::function<void(const TreeNode&)>;

const TreeNode& node_of(const TreeNode& node) { return node; }
const TreeNode& node_of(const auto& state) { return *state.at; }

// With a key, the contrary tree also has real objectives.
template <Problem P>
struct Keyed : P {
    using Node = typename P::Node;
    using Objective = std::conditional_t<P::minimise, double, int>;

    std::array<std::uint64_t, 2> merge_key(const Node& node) const {
        return {node_of(node).id, static_cast<std::uint64_t>(node_of(node).depth)};
    }
    Objective partial_objective(const Node& node) const { return node_of(node).gain; }
    Objective objective(const Node& node) const { return P::objective(node); }
    Objective bound(const Node& node) const { return P::bound(node); }
};

template <Problem P>
struct InAnyOrder : P {
    static constexpr bool any_order = true;
};

template <class Policy, Problem P>
Outcome search_for(const P& problem, const Trial& trial, const OnSolution& on_solution) {
    detail::SearchOf<P, Policy> search(problem, trial.goal);
    const auto deliver = [&](const typename P::Node& node) { on_solution(node_of(node)); };
    if (trial.goal == Goal::all) {
        detail::deliver_to<P>(search, deliver);
    } else {
        detail::keep_answers(search, problem);
    }
    const Result result = detail::narrowed(run(search, trial.options, {.tuning = trial.tuning}));
    const TreeNode* const solution = detail::solution_of<TreeNode>(search);
    return {result, solution ? std::optional(*solution) : std::nullopt,
            search.findings.objective()};
}

template <Problem P>
Outcome search_by_goal(const P& problem, const Trial& trial, const OnSolution& on_solution) {
    switch (trial.goal) {
        case Goal::count: return search_for<detail::CountGoal>(problem, trial, on_solution);
        case Goal::best: return search_for<detail::BestGoal>(problem, trial, on_solution);
        case Goal::all: return search_for<detail::AllGoal>(problem, trial, on_solution);
        default: return search_for<detail::HitGoal>(problem, trial, on_solution);
    }
}

template <Problem P>
Outcome search_in_passes(const P& problem, const Trial& trial) {
    const auto any_or_best = [&trial](const auto& wrapped) {
        return trial.goal == Goal::any ? search_for<detail::HitGoal>(wrapped, trial, {})
                                       : search_for<detail::BestGoal>(wrapped, trial, {});
    };
    if (trial.passes == detail::Schedule::deepening) {
        return search_for<detail::BestGoal>(Deepening{problem}, trial, {});
    }
    return trial.passes == detail::Schedule::restarts
               ? any_or_best(Restarts{problem, 20 + trial.draw(6, 500)})
               : any_or_best(LimitedDiscrepancy{problem});
}

template <Problem P>
Outcome search_in(const P& problem, const Trial& trial, const OnSolution& on_solution) {
    if (trial.passes) {
        return search_in_passes(std::conditional_t<P::minimise, Keyed<P>, P>{problem}, trial);
    }
    return trial.has_key ? search_by_goal(Keyed<P>{problem}, trial, on_solution)
                         : search_by_goal(problem, trial, on_solution);
}

template <Problem P>
Outcome search_in_any_order(const P& by_masks, const Trial& trial, const OnSolution& on_solution) {
    const InAnyOrder<P> problem{by_masks};
    if constexpr (!P::minimise) {
        if (trial.passes) return search_for<detail::BestGoal>(Deepening{problem}, trial, {});
    }
    switch (trial.goal) {
        case Goal::best: return search_for<detail::BestGoal>(problem, trial, on_solution);
        case Goal::all: return search_for<detail::AllGoal>(problem, trial, on_solution);
        default: return search_for<detail::HitGoal>(problem, trial, on_solution);
    }
}

template <class Tree, class ByMasks>
Outcome search_as(const Trial& trial, const OnSolution& on_solution) {
    const Tree tree{trial.shape};
    if (trial.allows_any_order) return search_in_any_order(ByMasks{{tree}}, trial, on_solution);
    switch (trial.form) {
        case Form::by_value: return search_in(tree, trial, on_solution);
        case Form::by_masks: return search_in(ByMasks{{tree}}, trial, on_solution);
        default: return search_in(InPlaceTree<Tree>{tree}, trial, on_solution);
    }
}

}  // namespace

Outcome search(const Trial& trial, const OnSolution& on_solution) {
    return trial.is_contrary ? search_as<ContraryTree, RootedMaskTree>(trial, on_solution)
                             : search_as<PlainTree, MaskTree<PlainTree>>(trial, on_solution);
}

}  // namespace coppice::test
