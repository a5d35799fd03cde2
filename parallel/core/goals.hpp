// What each goal does with a solution, and which nodes it prunes. This is all that a walker inlines
// of a goal.
//
// `take` returns whether the walk must end. Its `pack` gives the task that holds only that node.
#pragma once

#include <coppice/parallel/core/findings.hpp>
#include <coppice/parallel/problem.hpp>

namespace coppice::detail {

// A copy lets a small node stay in registers on the paths that do not pass it on.
template <class P>
using Passed = std::conditional_t<!InPlace<P> && sizeof(typename P::Node) <= 128 &&
                                      std::is_trivially_copyable_v<typename P::Node>,
                                  typename P::Node, const typename P::Node&>;

// Without the mark that a search in passes may have put on it.
template <class P>
const auto& users_node(const typename P::Node& node) {
    if constexpr (requires { P::users_node(node); }) {
        return P::users_node(node);
    } else {
        return node;
    }
}

template <class P, auto Member>
[[gnu::noinline]] bool pass_on(Tally& tally, Passed<P> node, auto pack, auto... more) noexcept {
    try {
        return (tally.*Member)(std::addressof(users_node<P>(node)),
                               tally.findings->packs_solutions ? pack(node) : std::string(),
                               more...);
    } catch (...) {
        return tally.fail(std::current_exception());
    }
}

struct BasicGoal {
    static constexpr bool has_incumbent = false;
    static constexpr bool order_matters = false;  // see SearchTraits

    template <class P>
    static bool is_promising(const Tally& /*tally*/, const P& /*problem*/,
                             const typename P::Node& /*node*/) {
        return true;
    }

    // A solution's weight or objective, as far as the goal reads it. It may wrap.
    template <class P>
    static std::uint64_t worth(const P& /*problem*/, const typename P::Node& /*node*/) {
        return 1;
    }
};

struct CountGoal : BasicGoal {
    template <class P>
    static bool take(Tally& tally, const P& problem, const typename P::Node& node, auto /*pack*/) {
        if constexpr (HasWeight<P>) {
            const auto weight = fitted<std::uint64_t>(problem.weight(node));
            if (!weight) return tally.refuse_weight();
            return tally.add(*weight);
        } else {
            ++tally.solutions;
        }
        return false;
    }

    template <class P>
    static std::uint64_t worth(const P& problem, const typename P::Node& node) {
        if constexpr (HasWeight<P>) return problem.weight(node);
        return 1;
    }
};

// Serves `first` and `any`, which differ only in how the engine orders tasks.
struct HitGoal : BasicGoal {
    static constexpr bool order_matters = true;

    template <class P>
    [[gnu::cold]] static bool take(Tally& tally, const P& /*problem*/, const typename P::Node& node,
                                   auto pack) {
        pass_on<P, &Tally::hit>(tally, node, pack);
        return true;
    }
};

struct AllGoal : BasicGoal {
    template <class P>
    static bool take(Tally& tally, const P& /*problem*/, const typename P::Node& node, auto pack) {
        ++tally.solutions;
        return pass_on<P, &Tally::deliver>(tally, node, pack);
    }
};

struct BestGoal {
    static constexpr bool has_incumbent = true;
    static constexpr bool order_matters = true;

    template <class P>
    static bool take(Tally& tally, const P& problem, const typename P::Node& node, auto pack) {
        const std::optional<ObjectiveCode> objective = code_of(problem.objective(node));
        if (!objective) return tally.refuse_objective("objective", HasRealObjective<P>);
        const Score score = oriented(*objective, Minimises<P>);
        if (tally.incumbent->is_beaten_by(score)) [[unlikely]] {
            return pass_on<P, &Tally::improve>(tally, node, pack, score);
        }
        return false;
    }

    template <class P>
    [[gnu::always_inline]] static bool is_promising(Tally& tally, const P& problem,
                                                    const typename P::Node& node) {
        if constexpr (HasBound<P>) {
            const auto bound = problem.bound(node);
            if constexpr (HasRealBound<P>) {
                if (std::isnan(bound)) return !tally.refuse_objective("bound", true);
            }
            // A fraction may be a rounding error, so it counts in the node's favour.
            const ObjectiveCode code = code_of_bound(bound, HasRealObjective<P>, !Minimises<P>);
            Score score = oriented(code, Minimises<P>);
            if constexpr (Follows<P, Schedule::deepening>) {
                if (!tally.horizon->admits(score)) return false;
                score = std::min(score, tally.horizon->stage.most);
            }
            return tally.incumbent->is_beaten_by(score);
        }
        return true;
    }

    // For a walker that tests many bounds at once: the score that they need.
    template <class P>
    static Score least_promising(const Tally& tally) {
        const std::optional<Score> best = tally.incumbent->score();
        const Score better = best ? std::min(*best, highest_score - 1) + 1 : lowest_score;
        if constexpr (Follows<P, Schedule::deepening>) {
            const Stage& stage = tally.horizon->stage;
            return better > stage.most ? highest_score : std::max(better, stage.least);
        }
        return better;
    }

    template <class P>
    static std::uint64_t worth(const P& problem, const typename P::Node& node) {
        if constexpr (HasRealObjective<P>) return code_of_real(problem.objective(node));
        return problem.objective(node);
    }
};

// For a node that was not promising: whether that was an error, which must end the walk.
template <class P>
bool bound_has_failed(const Tally& tally) {
    if constexpr (HasRealBound<P>) return tally.walked.error != nullptr;
    return false;
}

template <class P, class Policy>
std::optional<ObjectiveCode> code_to_beat(const Tally& tally) {
    if constexpr (Policy::has_incumbent) {
        const std::optional<Score> score = tally.incumbent->score();
        return score ? std::optional(oriented(*score, Minimises<P>)) : std::nullopt;
    }
    return std::nullopt;
}

template <class P>
std::optional<ObjectiveOf<P>> decoded(std::optional<ObjectiveCode> code) {
    if constexpr (HasRealObjective<P>) {
        return code ? std::optional(real_of(*code)) : std::nullopt;
    } else {
        return code;
    }
}

}  // namespace coppice::detail
