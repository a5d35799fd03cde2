// What stands for a case where there is no room for all of it: in the overview and in figures.
#pragma once

#include <coppice/results/analysis/groups.hpp>

namespace coppice::results {

struct Highlights {
    const Point* point = nullptr;  // the last at which anything was solved, or else the last
    Groups ladders;                // the strategies in their plainest setting
    std::string best_strategy;     // of those

    // Along threads: every engine of the best strategy, and the first engine of each other one.
    // Verdicts are as in the full set.
    Groups parallel;

    Groups builds;  // along that axis, in a race

    // The methods of the ladder; with only one, each engine with its most workers. In a race, each
    // of those in every build.
    std::vector<Method> methods;
    bool methods_are_engines = false;
};

Highlights highlights_of(const CaseResults& results, const Metric& metric);

}  // namespace coppice::results
