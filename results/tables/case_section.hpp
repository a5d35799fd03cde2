// The tables and the conclusion of one case.
#pragma once

#include <coppice/results/statistics/contest.hpp>
#include <coppice/results/tables/document.hpp>

#include <string_view>
#include <vector>

namespace coppice::results {

inline constexpr std::string_view table_legend =
    "Times, nodes and speedups are geometric means over instances; total compares summed times. "
    "A ratio above 1 favours its row.";

// Every one of the contests.
Section section_along(const Study& study, Axis axis, const std::vector<Contest>& contests);

// The strategies in their plainest setting, then what parallel search adds.
Section overview_of(const Study& study);

// The overview's choice of parallel contests: every setting of the best strategy, and of the other
// strategies their first engine. Verdicts are as in the full set.
std::vector<Contest> parallel_highlights(const Study& study);

}  // namespace coppice::results
