#include <coppice/base/json.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/base/units.hpp>
#include <coppice/cli/commands/input.hpp>
#include <coppice/parallel/analysis/estimate.hpp>
#include <coppice/parallel/errors.hpp>

namespace coppice::cli {
namespace {

using detail::Estimate, detail::Range;
using Estimates = std::vector<std::pair<std::string, Estimate>>;

std::vector<Strategy> strategies_for(const Kernel& kernel, const StrategyOptions& wanted,
                                     Goal goal) {
    if (wanted.name || !wanted.options.empty()) return {wanted.choose(kernel, goal)};
    std::vector<Strategy> strategies;
    for (const Strategy& strategy : kernel.strategies) {
        if (strategy.offers(goal)) strategies.push_back(strategy);
    }
    if (strategies.empty()) {
        throw UserError(
            "{} has no strategy that offers the goal '{}', and only a count, or best with "
            "--initial-bound, can be estimated",
            kernel.name, name_of(goal));
    }
    return strategies;
}

Goal goal_to_estimate(std::optional<Goal> asked, const Options& options) {
    const Goal goal = asked.value_or(options.initial_bound ? Goal::best : Goal::count);
    require_objective(goal, options.initial_bound);
    if (goal == Goal::count || options.initial_bound) return goal;
    throw UserError("--goal: only count, and best with a bound, have a fixed tree to estimate; {}",
                    goal == Goal::best
                        ? "give the best objective that you know as --initial-bound"
                        : "estimate count instead, which is an upper bound for this goal");
}

Estimate estimate_with_set_up(const Strategy& strategy, const Instance& instance, Goal goal,
                              std::chrono::nanoseconds budget, const Options& options) {
    const auto start = std::chrono::steady_clock::now();
    const auto solver = strategy.prepare(instance, goal, {});
    const std::chrono::duration<double> set_up = std::chrono::steady_clock::now() - start;
    Estimate found = detail::estimate(solver->search(), 1, budget, options);
    for (double* seconds : {&found.seconds.value, &found.seconds.low, &found.seconds.high}) {
        *seconds += set_up.count();
    }
    return found;
}

std::string as_json(const Kernel& kernel, Goal goal, const Estimates& estimates) {
    Json list = Json::array();
    for (const auto& [strategy, found] : estimates) {
        list.push_back({{"strategy", strategy},
                        {"nodes", found.nodes.value},
                        {"nodes_interval", {found.nodes.low, found.nodes.high}},
                        {"seconds", found.seconds.value},
                        {"seconds_interval", {found.seconds.low, found.seconds.high}},
                        {"probes", found.probes},
                        {"exact", found.exact},
                        {"skewed", found.skewed},
                        {"alike", found.alike},
                        {"upper_bound", found.is_upper_bound}});
    }
    return Json{{"kernel", kernel.name}, {"goal", name_of(goal)}, {"estimates", list}}.dump() +
           '\n';
}

std::string as_table(const Estimates& estimates, std::optional<long double> bound) {
    const auto interval = [](const Range& range, const auto& format) {
        return fmt::format("{} to {}", format(range.low), format(range.high));
    };
    std::vector<Row> rows{{"strategy", "nodes", "95% interval", "time", "likely range", ""}};
    bool some_skewed = false;
    bool some_alike = false;
    bool some_merge = false;
    for (const auto& [strategy, found] : estimates) {
        const std::string most = found.is_upper_bound ? "≤" : "";
        some_merge = some_merge || found.is_upper_bound;
        rows.push_back(
            {strategy, most + format_count(found.nodes.value),
             found.exact ? "exact" : interval(found.nodes, format_count),
             most + format_seconds(found.seconds.value),
             found.exact ? "timed once"
                         : interval(found.seconds, [](double end) { return format_seconds(end); }),
             found.alike    ? "alike"
             : found.skewed ? "skewed"
                            : ""});
        some_skewed = some_skewed || (found.skewed && !found.alike);
        some_alike = some_alike || found.alike;
    }
    const std::string search =
        bound ? fmt::format("proof that nothing beats {}", describe_bound(*bound))
              : "count of the whole tree";
    return "Estimates for a sequential " + search + ", from random probes\n\n" + columns(rows) +
           (bound ? "\nIf a solution does beat the bound, the search will be shorter.\n" : "") +
           (some_merge
                ? "\n≤: probes cannot see what merging saves, so the search may be far shorter.\n"
                : "") +
           (some_skewed ? "\nskewed: a few probes dominate the estimate, so do not trust it; it is "
                          "likely too low.\nA longer --budget may help.\n"
                        : "") +
           (some_alike ? "\nalike: every probe met the same regular tree. If a rare path leads to "
                         "more, the estimate\nis too low by any amount.\n"
                       : "");
}

ExitStatus estimate(const Context& context, CommandLine& line) {
    InputOptions input;
    std::optional<Goal> asked;
    StrategyOptions wanted;
    std::chrono::nanoseconds budget = std::chrono::seconds(1);
    Options options;
    bool json = false;
    input.declare(line);
    line.value("--goal", "GOAL", "count (default), or best with --initial-bound", asked,
               bench::parse_goal);
    line.initial_bound(options.initial_bound);
    wanted.declare(line, "all");
    line.value("--budget", "TIME", "Time to spend, shared among the strategies; default: 1s",
               budget, parse_duration);
    line.simd(options.simd);
    line.json(json);
    line.read();

    const Kernel& kernel = bench::find_kernel(context.registry, input.kernel);
    const Goal goal = goal_to_estimate(asked, options);
    const std::vector<Strategy> strategies = strategies_for(kernel, wanted, goal);
    for (const Instance& instance : input.read(context).instances) {
        Estimates estimates;
        for (const Strategy& strategy : strategies) {
            if (context.stop.stop_requested()) return ExitStatus::interrupted;
            const Estimate found = detail::blaming("strategy " + quote(strategy.name), [&] {
                return estimate_with_set_up(strategy, instance, goal,
                                            budget / std::ssize(strategies), options);
            });
            estimates.emplace_back(strategy.name, found);
        }
        print(json ? as_json(kernel, goal, estimates) : as_table(estimates, options.initial_bound));
    }
    return ExitStatus::done;
}

}  // namespace

const Command estimate_command{
    "estimate", "Estimate each strategy's tree size and time, without finishing the search",
    "queens --set n=18", estimate};

}  // namespace coppice::cli
