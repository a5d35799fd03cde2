#include <coppice/cli/commands.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/kernels/text/names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace coppice::cli {
namespace {

using Json = nlohmann::ordered_json;

std::vector<std::string> goal_names(const Strategy& strategy) {
    std::vector<std::string> names;
    names.reserve(strategy.goals.size());
    for (const Goal goal : strategy.goals) names.push_back(name_of(goal));
    return names;
}

std::map<std::string, std::vector<std::string>> goals_by_default_strategy(const Kernel& kernel) {
    std::map<std::string, std::vector<std::string>> goals;
    for (const Goal goal : {Goal::count, Goal::first, Goal::any, Goal::best, Goal::all}) {
        const auto offers = [goal](const Strategy& strategy) { return strategy.offers(goal); };
        if (std::ranges::none_of(kernel.strategies, offers)) continue;
        goals[default_strategy(kernel, goal).name].push_back(name_of(goal));
    }
    return goals;
}

std::string range_of(const Parameter& parameter) {
    if (parameter.kind == Parameter::Kind::choice) {
        return fmt::format("one of {}", fmt::join(parameter.choices, ", "));
    }
    return fmt::format("{} to {}", parameter.least, parameter.most);
}

// The first sentence of its opening comment.
std::string summary_of(const NamedSuite& suite) {
    if (!suite.text.starts_with('#')) return "";
    return std::string(trim(suite.text.substr(1, suite.text.find_first_of(".\n") - 1)));
}

Json json_of(const Family& family) {
    Json parameters = Json::array();
    for (const Parameter& parameter : family.parameters) {
        parameters.push_back(
            {{"name", parameter.name},
             {"meaning", parameter.meaning},
             {"default", parameter.default_value.empty() ? Json() : Json(parameter.default_value)},
             {"values", range_of(parameter)}});
    }
    return {{"name", family.name}, {"summary", family.summary}, {"parameters", parameters}};
}

Json json_of(const Entry& entry) {
    auto defaults = goals_by_default_strategy(entry.kernel);
    Json strategies = Json::array();
    for (const Strategy& strategy : entry.kernel.strategies) {
        strategies.push_back({{"name", strategy.name},
                              {"idea", strategy.idea},
                              {"goals", goal_names(strategy)},
                              {"baseline", strategies.empty()},
                              {"default_for", defaults[strategy.name]}});
    }
    Json families = Json::array();
    for (const Family& family : entry.families) families.push_back(json_of(family));
    return {{"name", entry.name},
            {"summary", entry.kernel.summary},
            {"default_goal", name_of(entry.kernel.default_goal)},
            {"strategies", strategies},
            {"families", families}};
}

Json json_of(const Catalogue& catalogue) {
    Json json{{"kernels", Json::array()}, {"suites", Json::array()}};
    for (const Entry& entry : catalogue.entries) json["kernels"].push_back(json_of(entry));
    for (const NamedSuite& suite : catalogue.suites) {
        json["suites"].push_back({{"name", suite.name}, {"summary", summary_of(suite)}});
    }
    return json;
}

void print_family(const Family& family) {
    print("\n" + columns({{fmt::format("Family {}{} {}", family.name,
                                       family.summary.empty() ? "" : ":", family.summary)}}));
    Rows rows;
    for (const Parameter& parameter : family.parameters) {
        rows.push_back({parameter.name + (parameter.default_value.empty() ? "" : " = ") +
                            parameter.default_value,
                        fmt::format("{} ({})", parameter.meaning, range_of(parameter))});
    }
    print(columns(rows, 2));
}

void print_kernel(const Entry& entry) {
    print(columns({{entry.name + ": " + entry.kernel.summary}}));
    print(
        fmt::format("The default goal is {}.\n\nStrategies, from the baseline up (* marks the "
                    "default for a goal)\n",
                    name_of(entry.kernel.default_goal)));
    Rows rows;
    for (const Strategy& strategy : entry.kernel.strategies) {
        std::string goals;
        for (const Goal goal : strategy.goals) {
            goals +=
                name_of(goal) + (&default_strategy(entry.kernel, goal) == &strategy ? "* " : " ");
        }
        rows.push_back({strategy.name, std::string(trim(goals)), strategy.idea});
    }
    print(columns(rows, 2));
    for (const Family& family : entry.families) print_family(family);
}

void print_catalogue(const Context& context) {
    Rows kernels;
    for (const Entry& entry : context.catalogue.entries) {
        kernels.push_back({entry.name, entry.kernel.summary});
    }
    Rows suites;
    for (const NamedSuite& suite : context.catalogue.suites) {
        suites.push_back({suite.name, summary_of(suite)});
    }
    print("Kernels\n" + columns(kernels, 2));
    if (!suites.empty()) print("\nSuites\n" + columns(suites, 2));
    print(fmt::format("\n'{} list KERNEL' shows its strategies and families.\n", context.program));
}

}  // namespace

ExitStatus execute(const Context& context, const ListOptions& options) {
    const Entry* entry = options.kernel ? &context.catalogue.find(*options.kernel) : nullptr;
    if (options.json) {
        print((entry != nullptr ? json_of(*entry) : json_of(context.catalogue)).dump(2) + '\n');
    } else if (entry != nullptr) {
        print_kernel(*entry);
    } else {
        print_catalogue(context);
    }
    return done;
}

}  // namespace coppice::cli
