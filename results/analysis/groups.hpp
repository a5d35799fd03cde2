// Who is compared with whom along an axis.
#pragma once

#include <coppice/results/analysis/axis.hpp>
#include <coppice/results/analysis/comparison.hpp>

namespace coppice::results {

// One baseline against at least one candidate, at one point of a case.
struct Group {
    const Point* point = nullptr;
    const Series* baseline = nullptr;
    std::vector<Comparison> comparisons;
    Instances instances;  // that every row was given; in an unfinished run, not all of the point's

    // The baseline's, with its options.
    std::string strategy() const { return describe_strategy(baseline->method); }
};

using Groups = std::vector<Group>;

// Every group of a case, point by point, with the verdicts corrected together. There are none if
// nothing varies along the axis, or if the case has nothing by the baseline's name.
Groups groups_along(const Axis& axis, const CaseResults& results, const Metric& metric,
                    const std::optional<std::string>& baseline = std::nullopt);

}  // namespace coppice::results
