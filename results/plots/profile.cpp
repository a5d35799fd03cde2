// Dolan and Moré's performance profile.
#include <coppice/results/plots/chart.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace coppice::results {

Figures profile_figures(const PlotInput& input) {
    const std::vector<ShownMethod> methods = input.methods();
    std::vector<std::map<std::string, double>> costs;
    std::map<std::string, double> least;
    for (const ShownMethod& shown : methods) {
        costs.push_back(input.solved_values(shown.method));
        for (const auto& [instance, cost] : costs.back()) {
            double& known = least.try_emplace(instance, cost).first->second;
            known = std::min(known, cost);
        }
    }
    if (methods.size() < 2 || least.empty()) return {};

    std::vector<std::vector<double>> ratios(methods.size());
    double most = 2;
    for (std::size_t i = 0; i < methods.size(); ++i) {
        for (const auto& [instance, cost] : costs[i]) {
            most = std::max(most, ratios[i].emplace_back(cost / least.at(instance)));
        }
    }
    const auto instances = static_cast<double>(input.results.instances);
    const char* const best = input.metric.is_time ? "fastest" : "best";
    Chart chart{
        input.title("performance profile"),
        log_scale(fmt::format("{} over the {}'s", input.metric.noun, best), {1, most}, spell_ratio),
        scale_from_zero(fmt::format("share of {} instances", instances), 1,
                        [](double share) { return fmt::format("{:g}", share); })};
    chart.shape = Shape::staircases;
    chart.x.low = 1 / std::pow(chart.x.high, 0.03);
    chart.y.low = -0.04;
    chart.curves.push_back(
        {"virtual best",
         {.dashes = 1},
         staircase(std::vector<double>(least.size(), 1), chart.x, 1 / instances)});
    for (std::size_t i = 0; i < methods.size(); ++i) {
        chart.curves.push_back(
            {methods[i].name, methods[i].style, staircase(ratios[i], chart.x, 1 / instances)});
    }
    return {draw(
        chart,
        fmt::format("The share of instances that each method solved within a given factor of the "
                    "{0} method's {1}. The height at 1× is how often it was the {0}, and the "
                    "height at the right is the share that it solved.",
                    best, input.metric.noun))};
}

}  // namespace coppice::results
