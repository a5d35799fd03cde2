// One source file for each kind of plot. plots.cpp lists them.
#pragma once

#include <coppice/results/analysis/ablation.hpp>
#include <coppice/results/analysis/highlights.hpp>
#include <coppice/results/plots/figure.hpp>
#include <coppice/results/plots/scale.hpp>

namespace coppice::results {

struct ShownMethod {
    Method method;
    std::string name;
    Style style;
};

struct Look {
    bool has_title = true;
    bool fits_column = false;  // which leaves no room for a title
};

// A case with at least one record.
struct PlotInput {
    const CaseResults& results;
    const Highlights& highlights;
    const std::vector<Ablation>& ablations;
    const Profile* profile;
    const Palette& palette;
    Look look;
    const Metric& metric;

    Style style(const Method& method) const;
    std::vector<ShownMethod> methods() const;

    // By instance, over every point.
    std::map<std::string, const Cell*> cells(const Method& method) const;
    std::map<std::string, Sample> samples(const Method& method) const;
    std::map<std::string, double> solved_values(const Method& method) const;

    // Of time, with the time limit if the values come near it.
    Scale scale_of(const Metric& shown, std::vector<double> values) const;

    // The same method in the baseline build, if it is raced against one.
    std::optional<Method> in_baseline_build(const Method& method) const;

    // "case, n=12: what"
    Frame title(const std::string& what, const std::string& where = "") const;
    Frame profile_title(const std::string& what) const;
};

// With fewer runs of a method, its tail cannot be drawn.
inline constexpr std::size_t fewest_runs_for_a_tail = 10;

using Figures = std::vector<Figure>;

// Each gives no figure for a case that it does not apply to.
Figures ladder_figures(const PlotInput& input);
Figures cactus_figures(const PlotInput& input);
Figures survival_figures(const PlotInput& input);
Figures profile_figures(const PlotInput& input);
Figures anytime_figures(const PlotInput& input);
Figures scatter_figures(const PlotInput& input);
Figures growth_figures(const PlotInput& input);
Figures speedup_figures(const PlotInput& input);
Figures rules_figures(const PlotInput& input);
Figures tree_figures(const PlotInput& input);
Figures depth_figures(const PlotInput& input);
Figures timeline_figures(const PlotInput& input);

}  // namespace coppice::results
