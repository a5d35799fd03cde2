#include <coppice/base/error.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/text.hpp>
#include <coppice/kernels/options.hpp>
#include <coppice/kernels/puzzle.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace coppice {
namespace detail {
namespace {

// `compare --by` takes an option's name where it takes these. Only `depth` may be both.
constexpr auto axis_names = std::to_array<std::string_view>(
    {"strategy", "engine", "threads", "ranks", "simd", "rule", "instance", "build"});

// Receives the declarations that this thread makes during its lifetime.
class Declarations : public RuleDeclarer {
public:
    Declarations() : outer_(std::exchange(rule_declarer, this)) {}
    Declarations(const Declarations&) = delete;
    Declarations& operator=(const Declarations&) = delete;
    virtual ~Declarations() { rule_declarer = outer_; }

    virtual std::string value_of(const AnyParameter& option) = 0;

private:
    RuleDeclarer* outer_;
};

class Listing final : public Declarations {
public:
    std::vector<Parameter> options;

    RuleState declare(std::string_view name, std::string_view idea) override {
        add({.name = std::string(name),
             .meaning = std::string(idea),
             .kind = Parameter::Kind::rule,
             .default_value = "on",
             .choices = {"off", "on"}});
        return {};
    }

    std::string value_of(const AnyParameter& option) override {
        add(erase_type(option));
        return options.back().default_value;
    }

private:
    void add(Parameter option) {
        const std::string& name = option.name;
        require_new_name("rule or option", name,
                         std::ranges::count(options, name, &Parameter::name) > 0);
        const bool is_axis = std::ranges::count(axis_names, name) > 0;
        if (is_axis || name.find_first_of("=, \t\n") != std::string::npos) {
            throw UserError("a rule or option cannot be named {}: use one word other than {}",
                            quote(name), fmt::join(axis_names, ", "));
        }
        if (option.default_from) {
            throw UserError("the option {} needs a default_value, not a default_from", quote(name));
        }
        if (options.size() == max_rules) {
            throw UserError("a strategy can have at most {} rules and options", max_rules);
        }
        options.push_back(std::move(option));
    }
};

// A strategy's options, with their values in the same order.
struct Chosen {
    std::string strategy;
    std::vector<Parameter> options;
    std::vector<std::string> values;
    bool counts = false;
};

class Choosing final : public Declarations {
public:
    explicit Choosing(const Chosen& chosen) : chosen_(chosen) {}

    RuleState declare(std::string_view name, std::string_view /*idea*/) override {
        using Mode = RuleState::Mode;
        const std::size_t position = position_of(name);
        const Mode on = chosen_.counts ? Mode::counted : Mode::on;
        return {chosen_.values[position] == "on" ? on : Mode::off,
                static_cast<std::uint8_t>(position)};
    }

    std::string value_of(const AnyParameter& option) override {
        const auto name = [](const auto& typed) { return std::string_view(typed.name); };
        return chosen_.values[position_of(std::visit(name, option))];
    }

private:
    std::size_t position_of(std::string_view name) const {
        const auto found = std::ranges::find(chosen_.options, name, &Parameter::name);
        if (found != chosen_.options.end()) return found - chosen_.options.begin();
        throw UserError("the strategy {} uses the rule or option {}, but does not declare it: {}",
                        quote(chosen_.strategy), quote(name),
                        name == "merge" ? "call merges() after strategy()"
                                        : "put it in the problem's struct Rules");
    }

    const Chosen& chosen_;
};

template <class Typed>
std::optional<Parameters> chosen_value(const Typed& option) {
    if (rule_declarer == nullptr) return std::nullopt;
    return Parameters(
        Settings{{option.name, static_cast<Declarations*>(rule_declarer)->value_of(option)}});
}

}  // namespace

std::vector<Parameter> options_declared_by(void make_rules()) {
    Listing listing;
    make_rules();
    return std::move(listing.options);
}

Settings resolve_options(const Strategy& strategy, const Settings& given) {
    if (strategy.options.empty() && !given.empty()) {
        throw UserError(
            "the strategy {} has no rules or options; 'list KERNEL' shows which strategies do",
            quote(strategy.name));
    }
    Settings all;
    for (const Parameter& option : strategy.options) all[option.name] = option.default_value;
    for (const auto& [name, value] : given) {
        all[name] = canonical(find_named("rule or option", name, strategy.options), value);
    }
    return all;
}

Strategy with_options(const Strategy& strategy, const Settings& given, bool counts) {
    const Settings all = resolve_options(strategy, given);
    if (all.empty()) return strategy;
    Chosen chosen{strategy.name, strategy.options, {}, counts};
    for (const Parameter& option : strategy.options) chosen.values.push_back(all.at(option.name));
    Strategy copy = strategy;
    copy.prepare = [chosen = std::move(chosen), prepare = strategy.prepare](
                       const Instance& instance, Goal goal, OnSolution on_solution) {
        const Choosing choosing(chosen);
        return prepare(instance, goal, std::move(on_solution));
    };
    return copy;
}

}  // namespace detail

int strategy_option(const IntegerParameter& parameter) {
    const std::optional<Parameters> chosen = detail::chosen_value(parameter);
    return chosen ? chosen->integer(parameter.name) : parameter.default_value;
}

double strategy_option(const RealParameter& parameter) {
    const std::optional<Parameters> chosen = detail::chosen_value(parameter);
    return chosen ? chosen->real(parameter.name) : parameter.default_value;
}

std::string strategy_option(const ChoiceParameter& parameter) {
    const std::optional<Parameters> chosen = detail::chosen_value(parameter);
    return chosen ? chosen->text(parameter.name) : parameter.default_value;
}

}  // namespace coppice
