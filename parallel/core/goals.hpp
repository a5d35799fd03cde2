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

template <class P, auto Member>
[[gnu::noinline]] bool pass_on(Tally& tally, Passed<P> node, auto pack, auto... more) noexcept {
    try {
        return (tally.*Member)(std::addressof(node),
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
            // With __builtin_add_overflow, g++ spends 7% more instructions on a small node.
            tally.solutions += *weight;
            if (tally.solutions < *weight) [[unlikely]] {
                return tally.carry();
            }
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
        const auto objective = fitted<Objective>(problem.objective(node));
        if (!objective) return tally.refuse_objective();
        const Score score = oriented(*objective, Minimises<P>);
        if (tally.incumbent->is_beaten_by(score)) [[unlikely]] {
            return pass_on<P, &Tally::improve>(tally, node, pack, score);
        }
        return false;
    }

    template <class P>
    static bool is_promising(const Tally& tally, const P& problem, const typename P::Node& node) {
        if constexpr (HasBound<P>) {
            // A bound that does not fit lies beyond every objective, on the side of its sign.
            const auto bound = problem.bound(node);
            const Objective clamped =
                fitted<Objective>(bound).value_or(bound > 0 ? INT64_MAX : INT64_MIN);
            return tally.incumbent->is_beaten_by(oriented(clamped, Minimises<P>));
        }
        return true;
    }

    template <class P>
    static std::uint64_t worth(const P& problem, const typename P::Node& node) {
        return problem.objective(node);
    }
};

// What `child.incumbent()` gives.
template <class P, class Policy>
std::optional<Objective> objective_to_beat(const Tally& tally) {
    if constexpr (Policy::has_incumbent) {
        const std::optional<Score> score = tally.incumbent->score();
        return score ? std::optional(oriented(*score, Minimises<P>)) : std::nullopt;
    }
    return std::nullopt;
}

}  // namespace coppice::detail
