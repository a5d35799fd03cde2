// One function for each kind of plot. Each gives no figure for a case that it does not apply to.
#pragma once

#include <coppice/results/plots/figure.hpp>
#include <coppice/results/statistics/contest.hpp>

#include <string>
#include <vector>

namespace coppice::results {

// A case with at least one record.
struct Subject {
    const Study& study;
    const Profile* profile;
    const Palette& palette;

    Style style(const Method& method) const {
        return palette.style(study.spec.kernel, method.strategy);
    }

    // "case, n=12: what"
    std::string title(const std::string& what, const std::string& where = "") const {
        return study.spec.name + (where.empty() ? "" : ", " + where) + ": " + what;
    }
};

using Figures = std::vector<Figure>;

Figures ladder_figures(const Subject& subject);
Figures cactus_figures(const Subject& subject);
Figures scatter_figures(const Subject& subject);
Figures growth_figures(const Subject& subject);
Figures speedup_figures(const Subject& subject);
Figures depth_figures(const Subject& subject);
Figures timeline_figures(const Subject& subject);

// Who appears in a figure of times: the strategies, or in a case with only one, its engines.
struct Contender {
    Method method;
    std::string name;
    Style style;
};

std::vector<Contender> contenders_of(const Subject& subject);

// Null if the point has no record of it.
const Series* series_at(const Point& point, const Method& method);

}  // namespace coppice::results
