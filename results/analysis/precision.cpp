#include <coppice/results/analysis/precision.hpp>

#include <algorithm>
#include <cmath>

namespace coppice::results {
namespace {

using State = Precision::State;

// Rounds beyond each instance's first. Fewer say too little about the noise.
constexpr std::size_t least_repeats = 12;

// To stop at the first interval that is narrow enough would favour those that are narrow by luck,
// and they miss the truth too often. So the noise must also be within this share of what is asked.
constexpr double noise_share_to_stop = 0.75;

// With so little noise left, an interval is wide because the instances differ.
constexpr double noise_share_to_give_up = 0.3;

// Half the interval that the noise between rounds would give alone, as a logarithm.
std::optional<double> reach_of_noise(const Comparison& comparison) {
    double squares = 0;
    std::size_t instances = 0;
    std::size_t repeats = 0;
    for (const auto& [instance, cell] : comparison.baseline->cells) {
        const auto other = comparison.candidate->cells.find(instance);
        if (other == comparison.candidate->cells.end()) continue;
        const auto logs = log_ratios_by_round(cell, other->second, *comparison.metric);
        if (logs.empty()) continue;
        squares += std::pow(error_of_median(logs), 2);
        ++instances;
        repeats += logs.size() - 1;
    }
    if (instances == 0) return 0;  // its pairs are bounds, which are not measured again
    if (repeats < least_repeats) return std::nullopt;
    return critical_t(std::max<std::size_t>(comparison.pairs, 2)) * std::sqrt(squares) / instances;
}

std::optional<double> half_width_of(const Comparison& comparison) {
    if (!comparison.interval) return std::nullopt;
    return std::sqrt(comparison.interval->high / comparison.interval->low) - 1;
}

State state_of(const Comparison& comparison, double asked) {
    const std::optional<double> noise = reach_of_noise(comparison);
    if (!noise) return State::needs_rounds;
    const double share = *noise / std::log1p(asked);
    const std::optional<double> width = half_width_of(comparison);
    if (width && *width <= asked) {
        return share <= noise_share_to_stop ? State::reached : State::needs_rounds;
    }
    const bool rounds_are_pairs = comparison.by_round && comparison.censored == 0;
    return share <= noise_share_to_give_up && !rounds_are_pairs ? State::needs_instances
                                                                : State::needs_rounds;
}

}  // namespace

std::vector<Precision> precision_of(const Groups& groups, std::optional<double> asked) {
    std::map<const Point*, Precision> by_point;  // pointers into one vector, so in its order
    for (const Group& group : groups) {
        for (const Comparison& comparison : group.comparisons) {
            // No number of rounds removes the allowance for drift between sittings.
            if (comparison.pairs == 0 || comparison.timed_apart) continue;
            Precision& own =
                by_point.try_emplace(group.point, Precision{group.point}).first->second;
            own.widest = std::max(own.widest, half_width_of(comparison));
            own.state =
                std::max(own.state, asked ? state_of(comparison, *asked) : State::needs_rounds);
        }
    }
    std::vector<Precision> all;
    all.reserve(by_point.size());
    for (const auto& [point, precision] : by_point) all.push_back(precision);
    return all;
}

}  // namespace coppice::results
