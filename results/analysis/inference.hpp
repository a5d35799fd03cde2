// The textbook statistics that everything else rests on.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace coppice::results {

inline constexpr double significance = 0.05;

// To move code about, as a new build or one more rule does, can change a time by this factor.
inline constexpr double least_effect = 1.02;

struct Interval {
    double low = 0;
    double high = 0;
};

inline std::optional<double> ratio_of(std::optional<double> a, std::optional<double> b) {
    return a && b ? std::optional(*a / *b) : std::nullopt;
}

// Of at least one value.
double median(std::vector<double> values);

// The standard error of that median, from the median absolute deviation, so that a few wild values
// do not blur it.
double error_of_median(std::vector<double> values);

// Half the 95% interval of a mean of `count` values, from 2, in standard errors.
double critical_t(std::size_t count);

// The geometric mean of positive values, with Student's t on their logarithms. Ratios of times are
// skewed and heavy-tailed; their logarithms are nearly symmetric, which is what t needs.
class GeometricMean {
public:
    // A missing value is left out.
    void add(std::optional<double> value);

    std::size_t count() const { return count_; }
    std::optional<double> value() const;

    // 95%, then widened by the factor `margin` at each end. None for fewer than two values.
    std::optional<Interval> interval(double margin = 1) const;

    // Two-sided, for the claim that the truth is further from 1 than the factor `margin`.
    double p_value(double margin = 1) const;

    // Of the mean logarithm, so roughly a relative error. 0 for fewer than two values.
    double standard_error() const;

private:
    std::size_t count_ = 0;
    double mean_ = 0;
    double squares_ = 0;  // about the mean, by Welford's update
};

// A mean without the lowest and the highest quarter of its values, with Yuen's squared standard
// error, of which a single value has none.
struct TrimmedMean {
    double value = 0;
    double variance = 0;
    double freedom = 0;  // its degrees
};

TrimmedMean trimmed_mean(std::vector<double> values);

// Wilcoxon's signed-rank test, one-sided, for the claim that the values are centred above 0.
// Unlike t, it is monotone: raising a value never raises the p-value.
double signed_rank_p_value(std::vector<double> values);

// Two-sided, for the claim that wins and losses are not equally likely.
double sign_test_p_value(std::size_t wins, std::size_t losses);

// Holm's step-down correction, in place.
void holm(std::vector<double*> p_values);

}  // namespace coppice::results
