#include <coppice/base/text.hpp>
#include <coppice/bench/worker/rule_check.hpp>
#include <coppice/kernels/options.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::bench {
namespace {

using Names = std::vector<std::string>;

Names without(Names names, const std::string& name) {
    std::erase(names, name);
    return names;
}

class RuleCheck {
public:
    RuleCheck(const Strategy& strategy, const AnswerOf& answer_of, const Premises& premises)
        : strategy_(strategy), answer_of_(answer_of), premises_(premises) {
        premises_.solvable.reset();
        for (const detail::Parameter& option : strategy.options) {
            if (option.is_rule()) rules_.push_back(option.name);
        }
    }

    std::optional<std::string> fault() {
        if (!rules_.empty()) truth_ = answer_with({});
        if (!truth_) return std::nullopt;
        if (conflict_with(rules_)) return blame(rules_);
        for (const std::string& rule : rules_) {
            if (conflict_with(without(rules_, rule))) return blame(without(rules_, rule));
        }
        return std::nullopt;
    }

private:
    std::optional<Statement> answer_with(const Names& on) const {
        Method method{strategy_.name};
        Settings values;
        for (const std::string& rule : rules_) {
            values[rule] = std::ranges::count(on, rule) > 0 ? "on" : "off";
        }
        method.set_options(values);
        Strategy variant = with_options(strategy_, values);
        variant.name = describe_strategy(method);
        return answer_of_(variant);
    }

    std::optional<std::string> conflict_with(const Names& on) const {
        const std::optional<Statement> answer = on.empty() ? std::nullopt : answer_with(on);
        return answer ? disagreement({*truth_, *answer}, premises_) : std::nullopt;
    }

    // Turns off each rule in turn that the fault does not need.
    std::string blame(Names culprits) const {
        for (const std::string& rule : Names(culprits)) {
            if (conflict_with(without(culprits, rule))) culprits = without(culprits, rule);
        }
        const std::string evidence = conflict_with(culprits).value_or("its answers vary");
        for (std::string& rule : culprits) rule = quote(rule);
        return fmt::format(culprits.size() == 1
                               ? fmt::runtime("the rule {} of {} loses a solution: {}")
                               : fmt::runtime("the rules {} of {} together lose a solution: {}"),
                           listed(culprits), strategy_.name, evidence);
    }

    const Strategy& strategy_;
    const AnswerOf& answer_of_;
    Premises premises_;
    Names rules_;
    std::optional<Statement> truth_;
};

}  // namespace

std::optional<std::string> fault_in_rules(const Strategy& strategy, const AnswerOf& answer_of,
                                          const Premises& premises) {
    return RuleCheck(strategy, answer_of, premises).fault();
}

}  // namespace coppice::bench
