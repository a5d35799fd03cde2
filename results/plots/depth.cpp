// Nodes entered at each depth of one search.
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <algorithm>

namespace coppice::results {

Figures depth_figures(const PlotInput& input) {
    if (!input.profile) return {};
    std::vector<Curve> curves;
    std::vector<double> counts;
    double deepest = 0;
    for (const DepthProfile& depths : input.profile->depths) {
        Curve curve{depths.strategy + (depths.complete ? "" : " (part of its tree)"),
                    input.style({depths.strategy})};
        curve.style.dashes = depths.complete ? 0 : 1;
        const std::size_t stride = depths.nodes.size() / 1000 + 1;
        for (std::size_t depth = 0; depth < depths.nodes.size(); depth += stride) {
            if (depths.nodes[depth] == 0) continue;
            counts.push_back(static_cast<double>(depths.nodes[depth]));
            curve.points.push_back({static_cast<double>(depth), counts.back()});
            deepest = std::max(deepest, curve.points.back()[0]);
        }
        curves.push_back(std::move(curve));
    }
    if (counts.empty()) return {};
    Chart chart{input.profile_title("nodes at each depth"),
                scale_from_zero("depth (0 is the root)", deepest, spell_number, 1),
                log_scale(nodes_metric, counts), curves};
    chart.x.low = -0.03 * chart.x.high;
    std::erase_if(chart.y.ticks, [](const Tick& tick) { return tick.at < 1; });
    return {draw(chart,
                 "Where a curve falls away from another, that strategy prunes. The instance is " +
                     input.profile->instance + '.')};
}

}  // namespace coppice::results
