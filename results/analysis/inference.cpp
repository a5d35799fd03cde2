#include <coppice/results/analysis/inference.hpp>

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace coppice::results {
namespace {

// With long double, which valgrind lacks, Boost would abort the whole program as it starts.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

boost::math::students_t_distribution<double, InDoubles> t_for(std::size_t count) {
    return {static_cast<double>(count - 1)};
}

// The chance that the ranks 1 to n, each kept on the toss of a coin, sum to at least `sum`.
double rank_sum_tail(std::size_t n, std::size_t sum) {
    constexpr std::size_t most_counted = 60;
    const std::size_t whole = n * (n + 1) / 2;
    if (n > most_counted) {
        const double deviation = std::sqrt(whole * (2.0 * n + 1) / 12);
        return std::erfc((sum - 0.5 - whole / 2.0) / deviation / std::numbers::sqrt2) / 2;
    }
    std::vector<double> ways(whole + 1);
    ways[0] = 1;
    for (std::size_t rank = 1; rank <= n; ++rank) {
        for (std::size_t total = whole; total >= rank; --total) ways[total] += ways[total - rank];
    }
    return std::accumulate(ways.begin() + sum, ways.end(), 0.0) / std::exp2(n);
}

}  // namespace

double median(std::vector<double> values) { return boost::math::statistics::median(values); }

double error_of_median(std::vector<double> values) {
    constexpr double per_deviation = 1.4826 * 1.2533;  // for normal noise
    const double centre = median(values);
    for (double& value : values) value = std::abs(value - centre);
    return per_deviation * median(values) / std::sqrt(values.size());
}

double critical_t(std::size_t count) { return quantile(t_for(count), 1 - significance / 2); }

void GeometricMean::add(std::optional<double> value) {
    if (!value) return;
    const double logarithm = std::log(*value);
    const double step = logarithm - mean_;
    mean_ += step / static_cast<double>(++count_);
    squares_ += step * (logarithm - mean_);
}

std::optional<double> GeometricMean::value() const {
    return count_ == 0 ? std::nullopt : std::optional(std::exp(mean_));
}

double GeometricMean::standard_error() const {
    const auto n = static_cast<double>(count_);
    return count_ < 2 ? 0 : std::sqrt(squares_ / (n - 1) / n);
}

std::optional<Interval> GeometricMean::interval(double margin) const {
    if (count_ < 2) return std::nullopt;
    const double reach = critical_t(count_) * standard_error();
    // Two wildly different values reach further than a double can.
    const double factor = std::exp(std::min(reach, 200.0)) * margin;
    return Interval{std::exp(mean_) / factor, std::exp(mean_) * factor};
}

double GeometricMean::p_value(double margin) const {
    // Equal values have no spread, and then rounding error alone would be significant.
    constexpr double rounding = 1e-12;
    const double excess = std::abs(mean_) - std::log(margin);
    if (count_ < 2 || excess <= rounding) return 1;
    return 2 * cdf(complement(t_for(count_), excess / std::max(standard_error(), rounding)));
}

TrimmedMean trimmed_mean(std::vector<double> values) {
    std::ranges::sort(values);
    const std::ptrdiff_t cut = std::ssize(values) / 4;
    const double kept = std::ssize(values) - 2 * cut;
    const double mean = std::reduce(values.begin() + cut, values.end() - cut) / kept;
    if (kept < 2) return {mean};
    std::fill(values.begin(), values.begin() + cut, values[cut]);
    std::fill(values.end() - cut, values.end(), values.end()[-cut - 1]);
    const double squares = boost::math::statistics::variance(values) * std::ssize(values);
    return {mean, squares / kept / (kept - 1), kept - 1};
}

double signed_rank_p_value(std::vector<double> values) {
    // The sum of the positive ranks is the number of pairs, i <= j, whose sum is positive.
    std::ranges::sort(values);
    std::size_t sum = 0;
    for (auto value = values.begin(); value != values.end(); ++value) {
        sum += values.end() - std::upper_bound(value, values.end(), -*value);
    }
    return rank_sum_tail(values.size(), sum);
}

double sign_test_p_value(std::size_t wins, std::size_t losses) {
    const boost::math::binomial_distribution<double, InDoubles> tosses(wins + losses, 0.5);
    return std::min(2 * cdf(tosses, std::min(wins, losses)), 1.0);
}

void holm(std::vector<double*> p_values) {
    std::ranges::sort(p_values, {}, [](const double* p) { return *p; });
    auto remaining = static_cast<double>(p_values.size());
    double highest = 0;
    for (double* p : p_values) highest = *p = std::clamp(remaining-- * *p, highest, 1.0);
}

}  // namespace coppice::results
