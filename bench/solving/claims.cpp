#include <coppice/bench/solving/claims.hpp>
#include <coppice/kernels/options.hpp>

namespace coppice::bench {

Promises promises_of(const Kernel& kernel, const Family* family) {
    return {kernel.strategies.empty() ? "" : kernel.strategies.front().name, bool(kernel.objective),
            kernel.has_one_first, kernel.judge_wants_first,
            family ? family->solvable : std::nullopt};
}

Method with_strategy(Method method, const Strategy& strategy, const Settings& given) {
    method.strategy = strategy.name;
    method.set_options(resolve_options(strategy, given));
    for (const detail::Parameter& option : strategy.options) {
        if (option.is_rule()) {
            method.rules.push_back(option.name);
        } else if (!given.contains(option.name)) {
            method.defaulted.push_back(option.name);
        }
    }
    return method;
}

Method plainest_method(const Strategy& strategy) {
    Method method = with_strategy(results::method_of("", Engine::sequential), strategy);
    for (const std::string& rule : method.rules) method.set_options({{rule, "off"}});
    return method;
}

}  // namespace coppice::bench
