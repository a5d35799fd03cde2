#include <coppice/base/error.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/text.hpp>
#include <coppice/kernels/instances.hpp>
#include <coppice/kernels/puzzle.hpp>
#include <coppice/parallel/traits.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

bool has_name(const auto& items, const std::string& name) {
    return std::ranges::any_of(items, [&](const auto& item) { return item.name == name; });
}

void add_parameter(Family& family, Parameter parameter) {
    const std::string& name = parameter.name;
    require_new_name("parameter", name, has_name(family.parameters, name));
    if (is_recipe_word(name) || name.find_first_of("=#, \t\n") != std::string::npos) {
        throw UserError(
            "a parameter cannot be named {}: use one word other than family, seed and index",
            quote(name));
    }
    family.parameters.push_back(std::move(parameter));
}

Strategy& last_strategy(Kernel& kernel, std::string_view member) {
    if (!kernel.strategies.empty()) return kernel.strategies.back();
    throw UserError("{} has no strategy yet: call {}() after strategy()", quote(kernel.name),
                    member);
}

std::vector<Settings> sizes_up_to_default(const std::vector<AnyParameter>& parameters) {
    constexpr std::int64_t steps = 6;
    std::vector<Settings> sizes;
    for (std::int64_t step = 0; step <= steps; ++step) {
        Settings size;
        for (const AnyParameter& parameter : parameters) {
            const auto* integer = std::get_if<IntegerParameter>(&parameter);
            if (integer == nullptr || integer->default_from) continue;
            const std::int64_t span = std::int64_t{integer->default_value} - integer->least;
            size[integer->name] = std::to_string(integer->least + span * step / steps);
        }
        if (sizes.empty() || size != sizes.back()) sizes.push_back(std::move(size));
    }
    return sizes;
}

}  // namespace

void require_new_name(std::string_view what, const std::string& name, bool is_taken) {
    if (name.empty() || name.front() == '-') {
        throw UserError("a {} cannot be named {}: start the name with a letter", what, quote(name));
    }
    if (is_taken) {
        throw UserError("there is already a {} named {}: choose another name", what, quote(name));
    }
}

std::vector<Goal> goals_to_offer(const std::string& strategy, const std::vector<Goal>& wanted,
                                 bool can_serve(Goal), std::string_view hindrance) {
    if (const auto goal = std::ranges::find_if_not(wanted, can_serve); goal != wanted.end()) {
        throw UserError(
            "the strategy {} cannot offer the goal '{}': {}", quote(strategy), name_of(*goal),
            hindrance.empty() ? "every goal but count needs solution(node) and no weight(node), "
                                "and best needs objective(node)"
                              : hindrance);
    }
    if (!wanted.empty()) return wanted;
    std::vector<Goal> served;
    for (const GoalTraits& traits : all_goals()) {
        if (can_serve(traits.goal)) served.push_back(traits.goal);
    }
    return served;
}

void add_strategy(Kernel& kernel, Strategy strategy) {
    require_new_name("strategy", strategy.name, has_name(kernel.strategies, strategy.name));
    if (strategy.name == "baseline" && !kernel.strategies.empty()) {
        throw UserError(
            "the name 'baseline' always means a kernel's first strategy: choose another");
    }
    if (strategy.goals.empty()) {
        throw UserError("the strategy {} offers no goal: list the goals that it supports",
                        quote(strategy.name));
    }
    kernel.strategies.push_back(std::move(strategy));
}

void set_options(Kernel& kernel, void make_rules()) {
    Strategy& strategy = last_strategy(kernel, "rules");
    strategy.options = options_declared_by(make_rules);
    if (std::exchange(strategy.merges, false)) add_merge_rule(kernel);
}

void add_merge_rule(Kernel& kernel) {
    Strategy& strategy = last_strategy(kernel, "merges");
    if (std::exchange(strategy.merges, true)) return;
    const Parameter rule = options_declared_by([] { merge_rule(); }).front();
    require_new_name("rule or option", rule.name, has_name(strategy.options, rule.name));
    strategy.options.push_back(rule);
}

void add_default(Kernel& kernel, std::string_view strategy) {
    kernel.defaults.insert(kernel.defaults.begin(),
                           find_name("strategy", strategy, names_in(kernel.strategies)));
}

void add_family(Kernel& kernel, Family family, const std::vector<AnyParameter>& parameters,
                std::optional<std::vector<Settings>> small_sizes) {
    require_new_name("family", family.name, has_name(kernel.families, family.name));
    for (const AnyParameter& parameter : parameters) add_parameter(family, erase_type(parameter));
    family.small_sizes = small_sizes ? std::move(*small_sizes) : sizes_up_to_default(parameters);
    kernel.families.push_back(std::move(family));
}

void set_judge(Kernel& kernel, Judge judge, bool wants_first) {
    if (!judge.allows || !judge.tests) {
        throw UserError("the judge of {} is incomplete: give it both `allows` and `tests`",
                        quote(kernel.name));
    }
    kernel.judge = std::move(judge);
    kernel.judge_wants_first = wants_first;
    if (wants_first) kernel.has_one_first = true;
}

void set_plain_reader(Kernel& kernel, std::function<Instance(const std::string&)> read) {
    kernel.read = [read = std::move(read)](std::string_view text, const std::string& source) {
        try {
            return std::vector<Instance>(1, read(without_comments(text)));
        } catch (const std::exception& error) {
            throw UserError("{}: {}", source, error.what());
        }
    };
}

void require_an_instance(std::size_t count, const std::string& source) {
    if (count == 0) throw UserError("{}: expected an instance, found none", source);
}

void throw_wrong_instance_type() {
    throw InternalError("this kernel takes another type of instance");
}

}  // namespace coppice::detail
