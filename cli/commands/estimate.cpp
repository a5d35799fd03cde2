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

std::vector<const Strategy*> strategies_for(const Kernel& kernel,
                                            const std::optional<std::string>& name) {
    if (name) return {&find_strategy(kernel, *name, Goal::count)};
    std::vector<const Strategy*> strategies;
    for (const Strategy& strategy : kernel.strategies) {
        if (strategy.offers(Goal::count)) strategies.push_back(&strategy);
    }
    if (strategies.empty()) {
        throw UserError(
            "{} has no strategy that offers the goal 'count', and only a count walks the whole "
            "tree: add one to estimate it",
            kernel.name);
    }
    return strategies;
}

Estimate estimate_with_set_up(const Strategy& strategy, const Instance& instance,
                              std::chrono::nanoseconds budget, bool simd) {
    const auto start = std::chrono::steady_clock::now();
    const auto solver = strategy.prepare(instance, Goal::count, {});
    const std::chrono::duration<double> set_up = std::chrono::steady_clock::now() - start;
    Estimate found = detail::estimate(solver->search(), 1, budget, simd);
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
    const auto interval = [](const Range& range, const auto& format) {
        return fmt::format("{} to {}", format(range.low), format(range.high));
    };
    std::vector<Row> rows{{"strategy", "nodes", "95% interval", "time", "likely range", ""}};
    bool some_skewed = false;
    for (const auto& [strategy, found] : estimates) {
        rows.push_back(
            {strategy, format_count(found.nodes.value),
             found.exact ? "exact" : interval(found.nodes, format_count),
             format_seconds(found.seconds.value),
             found.exact ? "timed once"
                         : interval(found.seconds, [](double end) { return format_seconds(end); }),
             found.skewed ? "skewed" : ""});
        some_skewed = some_skewed || found.skewed;
    }
    return "Estimates for a sequential count of the whole tree, from random probes\n\n" +
           columns(rows) +
           (some_skewed ? "\nskewed: a few probes carry the estimate, so do not trust it; it is "
                          "likely too low.\nA longer --budget may help.\n"
                        : "");
}

ExitStatus estimate(const Context& context, CommandLine& line) {
    InputOptions input;
    std::optional<std::string> name;
    std::chrono::nanoseconds budget = std::chrono::seconds(1);
    bool simd = true;
    bool json = false;
    input.declare(line);
    line.value("--strategy", "NAME", "Default: all", name);
    line.value("--budget", "TIME", "To share among the strategies; default: 1s", budget,
               parse_duration);
    line.simd(simd);
    line.json(json);
    line.read();

    const Kernel& kernel = bench::find_kernel(context.registry, input.kernel);
    const std::vector<const Strategy*> strategies = strategies_for(kernel, name);
    for (const Instance& instance : input.read(context).instances) {
        Estimates estimates;
        for (const Strategy* strategy : strategies) {
            if (context.stop.stop_requested()) return ExitStatus::interrupted;
            const Estimate found = detail::blaming("strategy " + quote(strategy->name), [&] {
                return estimate_with_set_up(*strategy, instance, budget / std::ssize(strategies),
                                            simd);
            });
            estimates.emplace_back(strategy->name, found);
        }
        print(json ? as_json(kernel, estimates) : as_table(estimates));
    }
    return ExitStatus::done;
}

}  // namespace

const Command estimate_command{
    "estimate", "Estimate each strategy's tree size and time, without finishing the search",
    "queens --set n=18", estimate};

}  // namespace coppice::cli
