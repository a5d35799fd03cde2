// Who is compared with whom along each axis, and who comes out ahead.
#pragma once

#include <coppice/results/compare.hpp>
#include <coppice/results/statistics/comparison.hpp>

#include <optional>
#include <string>
#include <vector>

namespace coppice::results {

// One baseline against its rivals, at one point of a case. It points into the study.
struct Contest {
    const Point* point = nullptr;
    const Series* baseline = nullptr;
    std::vector<Comparison> comparisons;
};

std::string_view name_of(Axis axis);

// A method's name along an axis: "bitboard", "steal" or "2".
std::string name_along(Axis axis, const Method& method);

// Every contest of a case, point by point, with the verdicts corrected together. There are none if
// nothing varies along the axis, or if the case has nothing by the baseline's name.
std::vector<Contest> contests_of(const Study& study, Axis axis,
                                 const std::optional<std::string>& baseline = std::nullopt);

// The strategies of a point in their plainest setting, which is sequential where that was run.
std::vector<const Series*> ladder_of(const Point& point);

// The point that speaks for a case: the last at which anything was solved. The case has a point.
const Point& showcase_of(const Study& study);

// The best of the candidates that beat the baseline: by the share it solved, then by speedup.
const Comparison* leader_of(const Contest& contest);

// The other candidates that the leader does not clearly beat.
std::vector<const Series*> close_rivals(const Contest& contest, const Comparison& leader);

// Speedup for each worker, as a share of the ideal.
std::optional<double> efficiency_of(const Comparison& comparison);

}  // namespace coppice::results
