#include <coppice/kernels/kernel.hpp>
#include <coppice/kernels/text/names.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace coppice::detail {

bool Strategy::offers(Goal goal) const { return std::ranges::find(goals, goal) != goals.end(); }

const Strategy& default_strategy(const Kernel& kernel, Goal goal) {
    for (const std::string& name : kernel.fastest) {
        const Strategy& strategy = find_named("strategy", name, kernel.strategies);
        if (strategy.offers(goal)) return strategy;
    }
    for (auto rung = kernel.strategies.rbegin(); rung != kernel.strategies.rend(); ++rung) {
        if (rung->offers(goal)) return *rung;
    }
    std::vector<std::string> offered;
    for (const Goal other : {Goal::count, Goal::first, Goal::any, Goal::best, Goal::all}) {
        const auto offers = [other](const Strategy& strategy) { return strategy.offers(other); };
        if (std::ranges::any_of(kernel.strategies, offers)) offered.push_back(name_of(other));
    }
    throw std::invalid_argument(fmt::format("{} has no goal '{}'. Choose from: {}", kernel.name,
                                            name_of(goal), fmt::join(offered, ", ")));
}

const Strategy& find_strategy(const Kernel& kernel, std::string_view name, Goal goal) {
    std::vector<std::string> names;
    std::vector<std::string> able;
    for (const Strategy& strategy : kernel.strategies) {
        names.push_back(strategy.name);
        if (strategy.offers(goal)) able.push_back(strategy.name);
    }
    if (able.empty()) return default_strategy(kernel, goal);  // which explains, by throwing

    names.emplace_back("baseline");
    const std::size_t position = find_name("strategy", name, names);
    const Strategy& strategy =
        kernel.strategies[position < kernel.strategies.size() ? position : 0];
    if (strategy.offers(goal)) return strategy;
    throw std::invalid_argument(
        fmt::format("strategy '{}' does not offer the goal '{}'. These do: {}", strategy.name,
                    name_of(goal), fmt::join(able, ", ")));
}

}  // namespace coppice::detail
