// Nodes entered at each depth of one search.
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

namespace coppice::results {

Figures depth_figures(const PlotInput& input) {
    if (!input.profile) return {};
    std::vector<Curve> curves;
    for (const DepthProfile& depths : input.profile->depths) {
        curves.push_back(by_depth(depths.name() + (depths.complete ? "" : " (part of its tree)"),
                                  input.style({depths.strategy}), depths.nodes));
        curves.back().style.dashes = (depths.complete ? 0 : 1) + (depths.without ? 2 : 0);
    }
    if (heights_of(curves, 1).empty()) return {};
    return {draw(depth_chart(input.profile_title("nodes at each depth"),
                             std::string(nodes_metric.label), std::move(curves)),
                 "Where a curve falls away from another, that strategy prunes. The instance is " +
                     input.profile->instance + '.')};
}

}  // namespace coppice::results
