#include <coppice/results/analysis/slowdown.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

namespace coppice::results {
namespace {

std::vector<double> log_ratios(std::span<const std::vector<Timing>> timings, double margin) {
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

Timings timings_of(const Series& before, const Series& after, const Metric& metric) {
    Timings timings;
    for (const auto& [instance, cell] : before.cells) {
        if (!after.cells.contains(instance)) continue;
        if (metric.is_time && were_timed_unalike(cell, after.cells.at(instance))) continue;
        std::vector<Timing> rounds;
        for (const auto& [a, b, a_stands_in, b_stands_in] :
             pair_rounds(cell, after.cells.at(instance))) {
            if (!a || !b || a->is_stopped() || !a->values[metric] || !b->values[metric]) continue;
            rounds.push_back({*a->values[metric], *b->values[metric], b->is_stopped(),
                              a->is_exact[metric] && b->is_exact[metric]});
        }
        if (!rounds.empty()) timings.push_back(std::move(rounds));
    }
    return timings;
}

std::optional<double> slowdown_of(const Timings& timings) {
    GeometricMean mean;
    for (const std::vector<Timing>& rounds : timings) {
        for (const Timing& one : rounds) mean.add(one.after / one.before);
    }
    return mean.value();
}

double p_of_slowdown(const Timings& timings, double margin) {
    if (slowdown_of(timings) <= margin) return 1;
    if (are_exact(timings)) return 0;
    double p = signed_rank_p_value(log_ratios(timings, margin));
    for (const std::vector<Timing>& rounds : timings)
        p = std::min(p, p_of_gap(rounds, margin) * timings.size());
    return std::min(2 * p, 1.0);  // for having two tests
}

// Ranks would bound only what is typical, and so overlook a few instances that became far slower.
// Here every instance counts in full. Only the rounds within one are trimmed, against hold-ups.
bool rule_out_slowdown(const Timings& timings, double allowed) {
    if (timings.empty() || any_timing(timings, &Timing::is_bound) || slowdown_of(timings) > allowed)
        return false;
    if (are_exact(timings)) return true;
    GeometricMean across;
    double variance = 0;
    double shares = 0;  // for Welch's degrees of freedom
    bool has_lone_round = false;
    for (const std::vector<Timing>& rounds : timings) {
        const TrimmedMean mean = trimmed_mean(log_ratios({&rounds, 1}, 1));
        across.add(std::exp(mean.value));
        variance += mean.variance;
        has_lone_round |= mean.freedom == 0;
        if (mean.freedom > 0) shares += mean.variance * mean.variance / mean.freedom;
    }
    // Without repeats, only the spread between the instances can tell how large the noise is.
    if (has_lone_round) return across.interval() && across.interval()->high <= allowed;
    const double freedom = shares > 0 ? std::max(variance * variance / shares, 1.0) : 1;
    const double reach =
        critical_t(std::lround(freedom) + 1) * std::sqrt(variance) / timings.size();
    return *across.value() * std::exp(reach) <= allowed;
}

std::optional<double> least_slowdown_found(const Timings& timings, double margin, double level) {
    const std::optional<double> seen = slowdown_of(timings);
    if (!seen) return std::nullopt;
    double missed = margin;
    double found = margin * 1e9;
    while (found / missed > 1.0001) {
        const double factor = missed * std::sqrt(found / missed);
        (p_of_slowdown(scaled(timings, factor / *seen), margin) < level ? found : missed) = factor;
    }
    return found;
}

}  // namespace coppice::results
