// Which children of one step on vectors are to be expanded.
#pragma once

#include <coppice/parallel/core/goals.hpp>

namespace coppice::detail {

template <class P, class Policy>
class Sieve {
public:
    Sieve(const P& problem, Tally& tally) : problem_(problem), tally_(tally) {}

    bool passes(const typename P::Node& node, bool is_leaf) {
        return !is_leaf && Policy::is_promising(tally_, problem_, node);
    }
    void report() {}

private:
    const P& problem_;
    Tally& tally_;
};

// Braces allow no narrowing.
template <class P>
concept HasNarrowBound =
    !HasRealObjective<P> && requires(const P& problem, const typename P::Node& node) {
    std::int32_t{problem.bound(node)};
};

// The same test with no branch, in lanes of 32 bits.
template <HasNarrowBound P>
class Sieve<P, BestGoal> {
public:
    Sieve(const P& problem, Tally& tally)
        : problem_(problem),
          tally_(tally),
          least_(static_cast<std::int32_t>(
              std::clamp<Score>(BestGoal::least_promising<P>(tally), INT32_MIN, INT32_MAX))) {}

    bool passes(const typename P::Node& node, bool is_leaf) {
        const std::int32_t bound = problem_.bound(node);
        const std::int32_t score = Minimises<P> ? ~bound : bound;
        least_gap_ = std::min(least_gap_, below_least(score));
        return (score >= least_) & !is_leaf;
    }

    // A score that only the incumbent cut cannot beat it, so it starts no further pass.
    void report() {
        if constexpr (Follows<P, Schedule::deepening>) {
            const auto best_cut = static_cast<std::int32_t>(below_least(least_gap_));
            if (best_cut < least_) tally_.horizon->note_beyond(best_cut);
        }
    }

private:
    // It wraps around, so a score that passes has a larger gap than any that is cut.
    std::uint32_t below_least(std::uint32_t score) const { return least_ - 1U - score; }

    const P& problem_;
    Tally& tally_;
    const std::int32_t least_;
    std::uint32_t least_gap_ = UINT32_MAX;
};

}  // namespace coppice::detail
