#include <coppice/base/error.hpp>
#include <coppice/base/names.hpp>
#include <coppice/kernels/kernel.hpp>
#include <coppice/parallel/traits.hpp>

#include <fmt/ranges.h>

#include <algorithm>

namespace coppice::detail {
namespace {

bool has_goal(const Kernel& kernel, Goal goal) {
    return std::ranges::any_of(kernel.strategies,
                               [goal](const Strategy& strategy) { return strategy.offers(goal); });
}

// A sentence to add to a refusal.
std::string hindrance_of(const Strategy& strategy, Goal goal) {
    if (strategy.hindrance.empty() || goal == Goal::count) return "";
    return fmt::format(". In the strategy '{}', {}", strategy.name, strategy.hindrance);
}

void require_goal(const Kernel& kernel, Goal goal) {
    if (has_goal(kernel, goal)) return;
    std::vector<std::string_view> offered;
    for (const GoalTraits& other : all_goals()) {
        if (has_goal(kernel, other.goal)) offered.push_back(other.name);
    }
    std::string hindrances;
    for (const Strategy& strategy : kernel.strategies) hindrances += hindrance_of(strategy, goal);
    throw UserError("{} has no goal '{}'. Choose from: {}{}", kernel.name, name_of(goal),
                    fmt::join(offered, ", "), hindrances);
}

}  // namespace

bool Strategy::offers(Goal goal) const { return std::ranges::find(goals, goal) != goals.end(); }

const Strategy& default_strategy(const Kernel& kernel, Goal goal) {
    require_goal(kernel, goal);
    for (const std::size_t position : kernel.defaults) {
        if (kernel.strategies[position].offers(goal)) return kernel.strategies[position];
    }
    return *std::find_if(kernel.strategies.rbegin(), kernel.strategies.rend(),
                         [goal](const Strategy& strategy) { return strategy.offers(goal); });
}

const Strategy& find_strategy(const Kernel& kernel, std::string_view name, Goal goal) {
    require_goal(kernel, goal);
    std::vector<std::string> names = names_in(kernel.strategies);
    names.emplace_back("baseline");
    const std::size_t position = find_name("strategy", name, names);
    const Strategy& strategy =
        kernel.strategies[position < kernel.strategies.size() ? position : 0];
    if (strategy.offers(goal)) return strategy;

    std::vector<std::string_view> able;
    for (const Strategy& other : kernel.strategies) {
        if (other.offers(goal)) able.push_back(other.name);
    }
    throw UserError("strategy '{}' does not offer the goal '{}'. These do: {}{}", strategy.name,
                    name_of(goal), fmt::join(able, ", "), hindrance_of(strategy, goal));
}

}  // namespace coppice::detail
