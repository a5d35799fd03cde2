#include <coppice/cli/console.hpp>
#include <coppice/cli/input.hpp>
#include <coppice/parallel/analysis/estimate.hpp>
#include <coppice/results/units.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace coppice::cli {
namespace {

using Json = nlohmann::ordered_json;
using Estimates = std::vector<std::pair<std::string, Estimate>>;

std::vector<const Strategy*> strategies_for(const Kernel& kernel, const EstimateOptions& options) {
    if (options.strategy) return {&find_strategy(kernel, *options.strategy, Goal::count)};
    std::vector<const Strategy*> strategies;
    for (const Strategy& strategy : kernel.strategies) {
        if (strategy.offers(Goal::count)) strategies.push_back(&strategy);
    }
    return strategies;
}

Estimate estimate_with_set_up(const Strategy& strategy, const Instance& instance,
                              std::chrono::nanoseconds budget) {
    const auto start = std::chrono::steady_clock::now();
    const std::unique_ptr<Solver> solver = strategy.prepare(instance, Goal::count, {});
    const std::chrono::duration<double> set_up = std::chrono::steady_clock::now() - start;
    Estimate found = estimate(solver->search(), 1, budget);
    for (double* seconds : {&found.seconds.value, &found.seconds.low, &found.seconds.high}) {
        *seconds += set_up.count();
    }
    return found;
}

std::string as_json(const Kernel& kernel, const Estimates& estimates) {
    Json list = Json::array();
    for (const auto& [strategy, found] : estimates) {
        list.push_back({{"strategy", strategy},
                        {"nodes", found.nodes.value},
                        {"nodes_interval", {found.nodes.low, found.nodes.high}},
                        {"seconds", found.seconds.value},
                        {"seconds_interval", {found.seconds.low, found.seconds.high}},
                        {"probes", found.probes},
                        {"exact", found.exact},
                        {"skewed", found.skewed}});
    }
    return Json{{"kernel", kernel.name}, {"goal", "count"}, {"estimates", list}}.dump() + '\n';
}

std::string as_table(const Estimates& estimates) {
    const auto interval = [](const Range& range, std::string (*format)(double)) {
        return fmt::format("{} to {}", format(range.low), format(range.high));
    };
    Rows rows{{"strategy", "nodes", "95% interval", "time", "likely range", ""}};
    bool some_skewed = false;
    for (const auto& [strategy, found] : estimates) {
        rows.push_back(
            {strategy, results::format_count(found.nodes.value),
             found.exact ? "exact" : interval(found.nodes, results::format_count),
             results::format_seconds(found.seconds.value),
             found.exact ? "timed once" : interval(found.seconds, results::format_seconds),
             found.skewed ? "skewed" : ""});
        some_skewed = some_skewed || found.skewed;
    }
    return "Estimates for a sequential count of the whole tree, from random probes\n\n" +
           columns(rows) +
           (some_skewed ? "\nskewed: a few probes carry the estimate, so do not trust it; it is "
                          "likely too low.\nA longer --budget may help.\n"
                        : "");
}

}  // namespace

ExitStatus execute(const Context& context, const EstimateOptions& options) {
    const Entry& entry = context.catalogue.find(options.input.kernel);
    const std::vector<const Strategy*> strategies = strategies_for(entry.kernel, options);
    for (const Instance& instance : read_input(context, entry, options.input).instances) {
        Estimates estimates;
        for (const Strategy* strategy : strategies) {
            if (context.stop.stop_requested()) return interrupted;
            estimates.emplace_back(
                strategy->name,
                estimate_with_set_up(*strategy, instance, options.budget / std::ssize(strategies)));
        }
        print(options.json ? as_json(entry.kernel, estimates) : as_table(estimates));
    }
    return done;
}

}  // namespace coppice::cli
