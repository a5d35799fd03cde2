// The keys `options` and `ablate`, which give each strategy the sets of values that it is run with.
#include <coppice/base/names.hpp>
#include <coppice/bench/suite/case_keys.hpp>
#include <coppice/bench/suite/field.hpp>
#include <coppice/kernels/options.hpp>

#include <set>

namespace coppice::bench {
namespace {

using detail::Parameter;

constexpr std::size_t most_rules_for_every_subset = 6;

const Strategy& strategy_named(const std::string& name, const Case& source) {
    return find_strategy(*source.kernel, name, source.goal);
}

// Without a list of strategies, a case that sets options is about those that have them.
void narrow_strategies(CaseDraft& into, const std::function<bool(const Parameter&)>& is_wanted) {
    if (into.table.find("strategies")) return;
    std::erase_if(into.strategies, [&](const std::string& name) {
        return std::ranges::none_of(strategy_named(name, into).options, is_wanted);
    });
}

std::vector<std::string> option_names(const Case& source) {
    std::set<std::string> names;
    for (const std::string& strategy : source.strategies) {
        for (const Parameter& option : strategy_named(strategy, source).options) {
            names.insert(option.name);
        }
    }
    if (names.empty()) throw UserError("no strategy of this case has a rule or an option");
    return {names.begin(), names.end()};
}

// The rules that are off, in each subset that is run.
std::set<std::set<std::string>> subsets_to_run(const std::set<std::string>& rules) {
    std::set<std::set<std::string>> subsets{{}, rules};
    for (const std::string& rule : rules) {
        if (rules.size() > most_rules_for_every_subset) {
            std::set<std::string> others = rules;
            others.erase(rule);
            subsets.insert({{rule}, others});
            continue;
        }
        for (std::set<std::string> subset : std::set(subsets)) {
            subset.insert(rule);
            subsets.insert(subset);
        }
    }
    return subsets;
}

// All but those that `options` holds at one value.
std::set<std::string> rules_to_ablate(const Strategy& strategy, const CaseDraft& draft) {
    const std::optional<Field> options = draft.table.find("options");
    std::set<std::string> rules;
    for (const Parameter& option : strategy.options) {
        const std::optional<Field> given = options ? options->find(option.name) : std::nullopt;
        if (option.is_rule() && (!given || given->items().size() > 1)) rules.insert(option.name);
    }
    return rules;
}

}  // namespace

void read_options(const Field& table, CaseDraft& into) {
    for (const Field& member : table.members()) {
        find_name("rule or option", member.key(), option_names(into));
    }
    if (table.members().empty()) return;
    narrow_strategies(into,
                      [&](const Parameter& option) { return table.find(option.name).has_value(); });
    for (const std::string& name : into.strategies) {
        std::vector<Settings> variants = into.variants_of(name);
        for (const Parameter& option : strategy_named(name, into).options) {
            const std::optional<Field> given = table.find(option.name);
            if (!given) continue;
            std::vector<std::string> values = given->distinct(std::mem_fn(&Field::scalar));
            for (std::string& value : values) value = canonical(option, value);
            variants = cross(variants, option.name, values);
        }
        into.variants[name] = std::move(variants);
    }
}

void read_ablate(const Field& state, CaseDraft& into) {
    if (!state.boolean()) throw UserError("expected true or false");
    if (!*state.boolean()) return;
    narrow_strategies(into, &Parameter::is_rule);
    bool has_rules = false;
    for (const std::string& name : into.strategies) {
        const std::set<std::string> rules = rules_to_ablate(strategy_named(name, into), into);
        has_rules = has_rules || !rules.empty();
        std::set<Settings> variants;
        for (Settings variant : into.variants_of(name)) {
            for (const std::set<std::string>& off : subsets_to_run(rules)) {
                for (const std::string& rule : rules)
                    variant[rule] = off.contains(rule) ? "off" : "on";
                variants.insert(variant);
            }
        }
        into.variants[name] = {variants.begin(), variants.end()};
    }
    if (!has_rules) {
        throw UserError(
            "no strategy of this case has a rule to turn off; 'list {}' shows which have",
            into.kernel->name);
    }
    if (!into.table.find("engines")) into.engines = {Engine::sequential};
}

}  // namespace coppice::bench
