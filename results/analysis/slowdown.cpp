#include <coppice/results/analysis/inference.hpp>
#include <coppice/results/analysis/slowdown.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace coppice::results {
namespace {

std::vector<double> log_ratios(const Timings& timings, double margin) {
    std::vector<double> logs;
    for (const std::vector<Timing>& rounds : timings) {
        for (const Timing& one : rounds) logs.push_back(std::log(one.after / one.before / margin));
    }
    return logs;
}

// Ranks cannot see a few instances that became far slower, nor anything in a few timings. This is
// the chance that noise puts all of an instance's new rounds so far above all of its old ones.
double p_of_gap(const std::vector<Timing>& rounds, double margin) {
    const double gap = std::ranges::min(rounds, {}, &Timing::after).after /
                       std::ranges::max(rounds, {}, &Timing::before).before / margin;
    if (gap <= 1) return 1;
    // Ranks alone give 1 in (2n choose n). The size of the gap is weighed against a very noisy
    // machine: wide jitter, and hold-ups with no finite variance.
    const double reach = 0.8 * std::pow(gap, -6) + 0.2 * std::pow(gap, -1.5);
    double p = 1;
    for (std::size_t i = 1; i <= rounds.size(); ++i) p *= reach * i / (rounds.size() + i);
    return p;
}

Timings scaled(Timings timings, double factor) {
    for (std::vector<Timing>& rounds : timings) {
        for (Timing& one : rounds) one.after *= factor;
    }
    return timings;
}

bool any_timing(const Timings& timings, const auto& test) {
    return std::ranges::any_of(timings, [&](const std::vector<Timing>& rounds) {
        return std::ranges::any_of(rounds, test);
    });
}

bool are_exact(const Timings& timings) {
    return !any_timing(timings, std::not_fn(&Timing::is_exact));
}

}  // namespace

std::optional<double> slowdown_of(const Timings& timings) {
    GeometricMean mean;
    for (const std::vector<Timing>& rounds : timings) {
        for (const Timing& one : rounds) mean.add(one.after / one.before);
    }
    return mean.value();
}

bool SlowdownTest::finds(const Timings& timings) const {
    if (slowdown_of(timings) <= margin) return false;
    if (are_exact(timings)) return true;
    const double share = level / 2;  // for each of the two tests
    const auto stands_out = [&](const std::vector<Timing>& rounds) {
        return p_of_gap(rounds, margin) * timings.size() < share;
    };
    return signed_rank_p_value(log_ratios(timings, margin)) < share ||
           std::ranges::any_of(timings, stands_out);
}

// The same two tests with the sides swapped; but one instance cannot speak for the rest.
bool SlowdownTest::rules_out(double allowed, const Timings& timings) {
    if (timings.empty() || any_timing(timings, &Timing::is_bound) ||
        slowdown_of(timings) > allowed) {
        return false;
    }
    Timings swapped = timings;
    for (std::vector<Timing>& rounds : swapped) {
        for (Timing& one : rounds) std::swap(one.before, one.after);
    }
    const double share = significance / 2;
    const auto stands_out = [&](const std::vector<Timing>& rounds) {
        return p_of_gap(rounds, 1 / allowed) < share;
    };
    return are_exact(timings) || signed_rank_p_value(log_ratios(swapped, 1 / allowed)) < share ||
           std::ranges::all_of(swapped, stands_out);
}

std::optional<double> SlowdownTest::least_found(const Timings& timings) const {
    const std::optional<double> seen = slowdown_of(timings);
    if (!seen) return std::nullopt;
    double missed = margin;
    double found = margin * 1e9;
    while (found / missed > 1.0001) {
        const double factor = missed * std::sqrt(found / missed);
        (finds(scaled(timings, factor / *seen)) ? found : missed) = factor;
    }
    return found;
}

}  // namespace coppice::results
