// What each goal does with a solution. A task has its own copy of the goal; all share the Findings.
#pragma once

#include <coppice/parallel/detail/autotuner.hpp>
#include <coppice/parallel/detail/kept.hpp>
#include <coppice/parallel/detail/task.hpp>
#include <coppice/parallel/problem.hpp>

#include <atomic>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>

namespace coppice::detail {

// The best score so far. Only one thread at a time may change it; any may read it.
class Incumbent {
public:
    bool is_beaten_by(std::int64_t score) const {
        const std::int64_t best = score_.load(std::memory_order_relaxed);
        return score > best || (best == lowest && !exists_.load());
    }
    std::optional<std::int64_t> score() const {
        if (!exists_.load()) return std::nullopt;
        return score_.load(std::memory_order_relaxed);
    }
    void set(std::optional<std::int64_t> score) {
        score_.store(score.value_or(lowest), std::memory_order_relaxed);
        exists_.store(score.has_value(), std::memory_order_release);
    }

private:
    static constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
    std::atomic<std::int64_t> score_ = lowest;
    std::atomic<bool> exists_ = false;
};

// Turns an objective into a score, which is always maximised, and back. Unlike negation, the
// complement reverses the order without overflow.
template <class P>
constexpr std::int64_t oriented(std::int64_t value) {
    return Minimises<P> ? ~value : value;
}

// Empty if the value does not fit. It costs nothing when every value of its type does.
template <class To>
std::optional<To> narrowed(std::integral auto value) {
    To result = 0;
    if (__builtin_add_overflow(+value, 0, &result)) return std::nullopt;
    return result;
}

template <class P>
struct Findings {
    Incumbent incumbent;
    std::mutex mutex;
    std::optional<Kept<P>> solution;
    std::function<void(const typename P::Node&)> on_solution;
    std::function<void(const Kept<P>&)> sink;  // see Wire::divert_solutions
    bool count_may_wrap = false;               // see Search::let_count_wrap
    bool is_probing = false;                   // see Search::set_probing
    bool prefers_own_solution = false;         // to a copy of an in-place state
    std::optional<std::int64_t> initial_bound;
    Autotuner tuner;

    void set_incumbent(std::optional<std::int64_t> objective) {
        incumbent.set(objective ? std::optional(oriented<P>(*objective)) : std::nullopt);
    }
    std::optional<std::int64_t> objective_to_beat() const {
        const std::optional<std::int64_t> score = incumbent.score();
        return score ? std::optional(oriented<P>(*score)) : std::nullopt;
    }

    // The objective of the best solution so far. The initial bound is not a solution.
    std::optional<std::int64_t> objective() const {
        const std::optional<std::int64_t> to_beat = objective_to_beat();
        return to_beat == initial_bound ? std::nullopt : to_beat;
    }
};

// The defaults. Each goal adds `take`, which says whether that solution ends the search. Its
// `keep` turns the node into what is kept of it.
template <class P>
struct BasicGoal {
    Findings<P>* findings;
    std::uint64_t solutions = 0;

    bool is_promising(const P& /*problem*/, const typename P::Node& /*node*/) const { return true; }
    std::optional<std::int64_t> incumbent() const { return std::nullopt; }
    void publish() {}
};

template <class P>
struct CountGoal : BasicGoal<P> {
    template <class Keep = std::identity>
    bool take(const P& problem, const typename P::Node& node, Keep /*keep*/ = {}) {
        if constexpr (HasWeight<P>) {
            const auto weight = narrowed<std::uint64_t>(problem.weight(node));
            if (!weight) throw_bad_weight();
            // With __builtin_add_overflow, g++ spends 7% more instructions on a small node.
            this->solutions += *weight;
            if (this->solutions < *weight) [[unlikely]] {
                const bool may_wrap = this->findings->count_may_wrap || this->findings->is_probing;
                if (!may_wrap) throw_count_overflow();
            }
        } else {
            ++this->solutions;
        }
        return false;
    }
};

// Serves `first` and `any`, which differ only in how the engine orders tasks.
template <class P>
struct HitGoal : BasicGoal<P> {
    std::optional<Kept<P>> hit = std::nullopt;

    template <class Keep = std::identity>
    bool take(const P& /*problem*/, const typename P::Node& node, Keep keep = {}) {
        if (this->findings->is_probing) {
            ++this->solutions;
            return false;
        }
        hit = keep(node);
        return true;
    }
    // A checkpoint may have published it already.
    void publish() {
        const std::scoped_lock lock(this->findings->mutex);
        if (hit) this->findings->solution = std::exchange(hit, std::nullopt);
    }
};

template <class P>
struct BestGoal : BasicGoal<P> {
    template <class Keep = std::identity>
    bool take(const P& problem, const typename P::Node& node, Keep keep = {}) {
        const auto objective = narrowed<std::int64_t>(problem.objective(node));
        if (!objective) throw_bad_objective();
        const std::int64_t score = oriented<P>(*objective);
        if (this->findings->incumbent.is_beaten_by(score)) [[unlikely]] {
            if (this->findings->is_probing) {
                this->solutions += *objective;
            } else {
                improve(keep(node), score);
            }
        }
        return false;
    }
    bool is_promising(const P& problem, const typename P::Node& node) const {
        if constexpr (HasBound<P>) {
            // A bound that does not fit lies beyond every objective, on the side of its sign.
            const auto bound = problem.bound(node);
            const std::int64_t clamped =
                narrowed<std::int64_t>(bound).value_or(bound > 0 ? INT64_MAX : INT64_MIN);
            return this->findings->incumbent.is_beaten_by(oriented<P>(clamped));
        }
        return true;
    }
    std::optional<std::int64_t> incumbent() const { return this->findings->objective_to_beat(); }

    [[gnu::noinline]] void improve(Kept<P> node, std::int64_t score) {
        const std::scoped_lock lock(this->findings->mutex);
        if (!this->findings->incumbent.is_beaten_by(score)) return;
        this->findings->solution = std::move(node);
        this->findings->incumbent.set(score);
    }
};

template <class P>
struct AllGoal : BasicGoal<P> {
    // A copy lets a small node stay in registers.
    using Passed = std::conditional_t<InPlace<P>, const typename P::Node&, typename P::Node>;

    template <class Keep = std::identity>
    [[gnu::noinline]] bool take(const P& /*problem*/, Passed node, Keep keep = {}) {
        const std::scoped_lock lock(this->findings->mutex);
        if (!this->findings->is_probing) {
            this->findings->sink ? this->findings->sink(keep(node))
                                 : this->findings->on_solution(node);
        }
        ++this->solutions;
        return false;
    }
};

}  // namespace coppice::detail
