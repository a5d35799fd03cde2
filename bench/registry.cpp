#include <coppice/bench/registry.hpp>
#include <coppice/bench/solving/instances.hpp>
#include <coppice/kernels/text/names.hpp>
#include <coppice/kernels/text/numbers.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <sstream>
#include <stdexcept>

namespace coppice::detail {
namespace {

template <class Items>
void require_new_name(std::string_view what, const std::string& name, const Items& items) {
    if (name.empty() || name.front() == '-') {
        throw std::invalid_argument(fmt::format(
            "a {} cannot be named {}: start the name with a letter", what, quote(name)));
    }
    if (std::ranges::any_of(items, [&](const auto& item) { return item.name == name; })) {
        throw std::invalid_argument(
            fmt::format("there is already a {} named {}: choose another name", what, quote(name)));
    }
}

// So that no solution is an empty line, which separates the solutions of `all`.
constexpr std::string_view empty_solution = "(empty)";

std::string write_integers(const Instance& /*instance*/, const Solution& solution) {
    if (solution.empty()) return std::string(empty_solution);
    return fmt::format("{}", fmt::join(solution, " "));
}

std::optional<Solution> read_integers(const Instance& /*instance*/, std::string_view text) {
    if (bench::trim(text) == Kernel{}.no_solution) return std::nullopt;
    Solution solution;
    if (bench::trim(text) == empty_solution) return solution;
    std::istringstream words{std::string(text)};
    for (std::string word; words >> word;)
        solution.push_back(parse_integer(word, INT_MIN, INT_MAX));
    return solution;
}

void require_sound(const IntegerParameter& parameter, const Family& family) {
    require_new_name("parameter", parameter.name, family.parameters);
    if (bench::is_recipe_word(parameter.name) ||
        parameter.name.find_first_of("=#, \t\n") != std::string::npos) {
        throw std::invalid_argument(
            fmt::format("a parameter cannot be named {}: use one word other than family, seed "
                        "and index",
                        quote(parameter.name)));
    }
    if (parameter.default_value < parameter.least || parameter.default_value > parameter.most) {
        throw std::invalid_argument(fmt::format(
            "the default of {}, {}, is outside {} to {}: the order is name, default, least, most",
            quote(parameter.name), parameter.default_value, parameter.least, parameter.most));
    }
}

// Even steps from every parameter's least value up to its default.
std::vector<Settings> sizes_up_to_default(const std::vector<IntegerParameter>& parameters) {
    constexpr std::int64_t steps = 6;
    std::vector<Settings> sizes;
    for (std::int64_t step = 0; step <= steps; ++step) {
        Settings size;
        for (const IntegerParameter& parameter : parameters) {
            const std::int64_t span = std::int64_t{parameter.default_value} - parameter.least;
            size[parameter.name] = std::to_string(parameter.least + span * step / steps);
        }
        if (sizes.empty() || size != sizes.back()) sizes.push_back(std::move(size));
    }
    return sizes;
}

}  // namespace

std::size_t Catalogue::add(std::type_index instance_type, Kernel kernel,
                           std::vector<Family> families) {
    require_new_name("puzzle", kernel.name, entries);
    std::string name = kernel.name;
    entries.push_back({std::move(name), instance_type, std::move(kernel), std::move(families)});
    return entries.size() - 1;
}

std::size_t Catalogue::add(std::type_index instance_type, std::string name, std::string summary,
                           Goal goal) {
    return add(instance_type,
               {.name = std::move(name),
                .summary = std::move(summary),
                .default_goal = goal,
                .has_one_first = false,
                .write_solution = write_integers,
                .read_solution = read_integers},
               {});
}

const Entry& Catalogue::find(std::string_view name) const {
    return find_named("kernel", name, entries);
}

std::size_t Catalogue::position_of(std::type_index instance_type, std::string_view name) const {
    const Entry& entry = find(name);
    if (entry.instance_type != instance_type) {
        throw std::invalid_argument(fmt::format(
            "the puzzle {} has another instance type: use the one it was added with", quote(name)));
    }
    return &entry - entries.data();
}

void add_strategy(Entry& entry, Strategy strategy, const std::vector<Goal>& goals) {
    for (const Goal goal : goals) {
        if (strategy.offers(goal)) continue;
        throw std::invalid_argument(fmt::format(
            "the strategy {} cannot offer the goal '{}': every goal but count needs solution(node) "
            "and no weight(node), and best needs objective(node)",
            quote(strategy.name), name_of(goal)));
    }
    if (!goals.empty()) strategy.goals = goals;
    std::vector<Strategy>& ladder = entry.kernel.strategies;
    require_new_name("strategy", strategy.name, ladder);
    if (strategy.name == "baseline" && !ladder.empty()) {
        throw std::invalid_argument(
            "the name 'baseline' always means a puzzle's first strategy: choose another");
    }
    ladder.push_back(std::move(strategy));
}

void add_family(Entry& entry, Family family, const std::vector<IntegerParameter>& parameters) {
    require_new_name("family", family.name, entry.families);
    for (const IntegerParameter& parameter : parameters) {
        require_sound(parameter, family);
        family.parameters.push_back({.name = parameter.name,
                                     .default_value = std::to_string(parameter.default_value),
                                     .least = static_cast<double>(parameter.least),
                                     .most = static_cast<double>(parameter.most)});
    }
    family.small_sizes = sizes_up_to_default(parameters);
    entry.families.push_back(std::move(family));
}

void set_reader(Entry& entry, std::function<Instance(const std::string&)> read) {
    entry.kernel.read = [read = std::move(read)](std::string_view text, const std::string& source) {
        try {
            return std::vector<Instance>(1, read(bench::without_comments(text)));
        } catch (const std::exception& error) {
            throw std::invalid_argument(fmt::format("{}: {}", source, error.what()));
        }
    };
}

}  // namespace coppice::detail
