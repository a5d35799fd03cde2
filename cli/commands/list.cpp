#include <coppice/base/json.hpp>
#include <coppice/cli/commands/input.hpp>

#include <fmt/ranges.h>

namespace coppice::cli {
namespace {

using detail::NamedSuite, detail::Parameter, detail::ProblemFacts;

std::vector<std::string> goal_names(const Strategy& strategy) {
    std::vector<std::string> names;
    names.reserve(strategy.goals.size());
    for (const Goal goal : strategy.goals) names.emplace_back(name_of(goal));
    return names;
}

std::map<std::string, std::vector<std::string>> goals_by_default_strategy(const Kernel& kernel) {
    std::map<std::string, std::vector<std::string>> goals;
    for (const GoalTraits& traits : all_goals()) {
        const Goal goal = traits.goal;
        const auto offers = [goal](const Strategy& strategy) { return strategy.offers(goal); };
        if (std::ranges::none_of(kernel.strategies, offers)) continue;
        goals[default_strategy(kernel, goal).name].emplace_back(name_of(goal));
    }
    return goals;
}

// A strategy that chooses its problem is asked for one on a small instance, for each goal.
std::vector<ProblemFacts> problems_of(const Kernel& kernel, const Strategy& strategy) {
    if (strategy.facts) return {*strategy.facts};
    if (kernel.families.empty()) return {};
    const Family& family = kernel.families.front();
    const Settings size = family.small_sizes.empty() ? Settings() : family.small_sizes.back();
    std::vector<ProblemFacts> problems;
    try {
        const detail::Instance instance = detail::generate(family, resolve(family, size), 1, 0);
        for (const Goal goal : strategy.goals) {
            const ProblemFacts facts = strategy.prepare(instance, goal, {})->facts();
            if (std::ranges::count(problems, facts) == 0) problems.push_back(facts);
        }
    } catch (const std::exception&) {
        return {};  // `check` reports that
    }
    return problems;
}

std::string describe(const ProblemFacts& facts) {
    std::vector<std::string_view> words{facts.form, facts.passes, facts.direction};
    std::erase(words, "");
    return fmt::format("{}{}{}", fmt::join(words, ", "), facts.members.empty() ? "" : "; has ",
                       fmt::join(facts.members, ", "));
}

std::string range_of(const Parameter& parameter) {
    if (!parameter.choices.empty()) {
        return fmt::format("one of {}", fmt::join(parameter.choices, ", "));
    }
    return fmt::format("{} to {}", parameter.least, parameter.most);
}

// The first sentence of its opening comment.
std::string summary_of(const NamedSuite& suite) {
    if (!suite.text.starts_with('#')) return "";
    return std::string(trim(suite.text.substr(1, suite.text.find_first_of(".\n") - 1)));
}

Json listing_of(const std::vector<Parameter>& parameters, bool rules = false) {
    Json list = Json::array();
    for (const Parameter& parameter : parameters) {
        if (parameter.is_rule() != rules) continue;
        list.push_back(
            {{"name", parameter.name},
             {"meaning", parameter.meaning},
             {"default", parameter.default_value.empty() ? Json() : Json(parameter.default_value)},
             {"values", range_of(parameter)}});
    }
    return list;
}

Json listing_of(const std::vector<ProblemFacts>& problems) {
    const auto or_null = [](std::string_view word) { return word.empty() ? Json() : Json(word); };
    Json list = Json::array();
    for (const ProblemFacts& facts : problems) {
        list.push_back({{"form", facts.form},
                        {"direction", or_null(facts.direction)},
                        {"passes", or_null(facts.passes)},
                        {"members", facts.members}});
    }
    return list;
}

Json listing_of(const Family& family) {
    return {{"name", family.name},
            {"summary", family.summary},
            {"parameters", listing_of(family.parameters)}};
}

Json listing_of(const Kernel& kernel) {
    auto defaults = goals_by_default_strategy(kernel);
    Json strategies = Json::array();
    for (const Strategy& strategy : kernel.strategies) {
        strategies.push_back({{"name", strategy.name},
                              {"idea", strategy.idea},
                              {"goals", goal_names(strategy)},
                              {"problems", listing_of(problems_of(kernel, strategy))},
                              {"baseline", strategies.empty()},
                              {"default_for", defaults[strategy.name]},
                              {"rules", listing_of(strategy.options, /*rules=*/true)},
                              {"options", listing_of(strategy.options)}});
    }
    Json families = Json::array();
    for (const Family& family : kernel.families) families.push_back(listing_of(family));
    return {{"name", kernel.name},
            {"summary", kernel.summary},
            {"default_goal", name_of(kernel.default_goal)},
            {"strategies", strategies},
            {"families", families}};
}

Json listing_of(const Registry& registry) {
    Json json{{"kernels", Json::array()}, {"suites", Json::array()}};
    for (const Kernel& kernel : kernels_of(registry)) json["kernels"].push_back(listing_of(kernel));
    for (const NamedSuite& suite : suites_of(registry)) {
        json["suites"].push_back({{"name", suite.name}, {"summary", summary_of(suite)}});
    }
    return json;
}

void print_parameters(const std::string& heading, const std::vector<Parameter>& parameters) {
    print("\n" + paragraph(heading));
    std::vector<Row> rows;
    for (const Parameter& parameter : parameters) {
        if (parameter.is_rule()) {
            rows.push_back({parameter.name, parameter.meaning + " (a rule)"});
            continue;
        }
        rows.push_back(
            {parameter.name + (parameter.default_value.empty() ? "" : " = ") +
                 parameter.default_value,
             std::string(trim(fmt::format("{} ({})", parameter.meaning, range_of(parameter))))});
    }
    print(columns(rows, 2));
}

void print_problems(const Kernel& kernel) {
    std::vector<Row> rows;
    for (const Strategy& strategy : kernel.strategies) {
        std::vector<std::string> lines;
        for (const ProblemFacts& facts : problems_of(kernel, strategy))
            lines.push_back(describe(facts));
        if (lines.empty()) lines.emplace_back("it chooses a problem for each instance");
        if (!strategy.hindrance.empty()) lines.push_back(strategy.hindrance);
        for (const std::string& line : lines)
            rows.push_back({&line == lines.data() ? strategy.name : "", line});
    }
    const auto chooses = [](const Strategy& strategy) { return !strategy.facts; };
    print(fmt::format("\nWhat Coppice recognises in their problems{}\n{}",
                      std::ranges::any_of(kernel.strategies, chooses)
                          ? " (some may differ on a larger instance)"
                          : "",
                      columns(rows, 2)));
}

void print_kernel(const Kernel& kernel) {
    print(paragraph(kernel.name + (kernel.summary.empty() ? "" : ": " + kernel.summary)));
    print(
        fmt::format("The default goal is {}.\n\nStrategies, from the baseline up (* marks the "
                    "default for a goal)\n",
                    name_of(kernel.default_goal)));
    std::vector<Row> rows;
    for (const Strategy& strategy : kernel.strategies) {
        std::string goals;
        for (const Goal goal : strategy.goals) {
            goals += std::string(name_of(goal)) +
                     (&default_strategy(kernel, goal) == &strategy ? "* " : " ");
        }
        rows.push_back({strategy.name, std::string(trim(goals)), strategy.idea});
    }
    print(columns(rows, 2));
    print_problems(kernel);
    for (const Strategy& strategy : kernel.strategies) {
        if (strategy.options.empty()) continue;
        print_parameters(fmt::format("Strategy {}: set these with --option, or try its rules with "
                                     "'run --ablate'",
                                     strategy.name),
                         strategy.options);
    }
    for (const Family& family : kernel.families) {
        print_parameters(fmt::format("Family {}{}{}", family.name,
                                     family.summary.empty() ? "" : ": ", family.summary),
                         family.parameters);
    }
}

void print_registry(const Context& context) {
    std::vector<Row> kernels;
    for (const Kernel& kernel : kernels_of(context.registry)) {
        kernels.push_back({kernel.name, kernel.summary});
    }
    std::vector<Row> suites;
    for (const NamedSuite& suite : suites_of(context.registry)) {
        suites.push_back({suite.name, summary_of(suite)});
    }
    print("Kernels\n" + columns(kernels, 2));
    if (!suites.empty()) print("\nSuites\n" + columns(suites, 2));
    print(fmt::format("\n'{} list KERNEL' shows its strategies and families.\n", context.program));
}

ExitStatus list(const Context& context, CommandLine& line) {
    std::optional<std::string> name;
    bool json = false;
    line.value("KERNEL", "", "The kernel to describe", name);
    line.json(json);
    line.read();

    const Kernel* kernel = name ? &bench::find_kernel(context.registry, *name) : nullptr;
    if (json) {
        print((kernel != nullptr ? listing_of(*kernel) : listing_of(context.registry)).dump(2) +
              '\n');
    } else if (kernel != nullptr) {
        print_kernel(*kernel);
    } else if (line.only_kernel && suites_of(context.registry).empty()) {
        print_kernel(kernels_of(context.registry).front());
    } else {
        print_registry(context);
    }
    return ExitStatus::done;
}

}  // namespace

const Command list_command{
    "list", "Show the kernels and suites, or one kernel's strategies and families", "quento", list};

}  // namespace coppice::cli
