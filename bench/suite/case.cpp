#include <coppice/bench/solving/claims.hpp>
#include <coppice/bench/suite/case.hpp>
#include <coppice/kernels/options.hpp>

#include <algorithm>
#include <set>

namespace coppice::bench {
namespace {

// A later sweep varies more slowly than an earlier one.
std::vector<Method> swept_methods(const Case& source, const std::string& name, Engine engine,
                                  int cores) {
    const Strategy& strategy = find_strategy(*source.kernel, name, source.goal);
    std::vector<Method> methods;
    for (const Settings& given : source.variants_of(name)) {
        methods.push_back(with_strategy(results::method_of(name, engine), strategy, given));
    }
    for (const MethodSweep& sweep : source.sweeps) {
        if (!sweep.applies_to(engine)) continue;
        std::vector<Method> product;
        for (const std::string& value : sweep.values) {
            const bool is_max = sweep.setting == "threads" && value == every_core;
            for (const Method& method : methods) {
                product.emplace_back(method).set(sweep.setting,
                                                 is_max ? std::to_string(cores) : value);
            }
        }
        methods = std::move(product);
    }
    return methods;
}

// A rival that lacks an option still races against that option's default: the new option may be
// the very change under test.
bool can_run(const Rival& rival, const Method& method, const Case& source) {
    const auto theirs = rival.strategies.find(method.strategy);
    if (theirs == rival.strategies.end()) return false;
    const Settings defaults =
        resolve_options(find_strategy(*source.kernel, method.strategy, source.goal), {});
    return std::ranges::all_of(method.options(), [&](const auto& option) {
        return theirs->second.contains(option.first) || defaults.at(option.first) == option.second;
    });
}

}  // namespace

std::vector<Settings> Case::variants_of(const std::string& strategy) const {
    if (const auto found = variants.find(strategy); found != variants.end()) return found->second;
    return {Settings()};
}

std::vector<Method> Case::methods(int cores) const {
    std::vector<Method> all;
    std::set<Method> seen;
    for (const std::string& strategy : strategies) {
        for (const Engine engine : engines) {
            for (const Method& method : swept_methods(*this, strategy, engine, cores)) {
                if (!seen.insert(method).second) continue;
                all.push_back(method);
                for (const Rival& rival : rivals) {
                    if (can_run(rival, method, *this))
                        all.emplace_back(method).set(results::build_setting, rival.build);
                }
            }
        }
    }
    for (const Program& program : programs) all.push_back({program.name});
    return all;
}

Method Case::as_known_to_build(const Method& method) const {
    if (method.is_of_this_build()) return method;
    const Rival& rival = *std::ranges::find(rivals, method.build(), &Rival::build);
    Method told = method;
    for (const auto& [option, value] : method.options()) {
        if (rival.strategies.at(method.strategy).contains(option)) continue;
        told.settings.erase(std::string(results::option_prefix) + option);
    }
    return told;
}

double Case::most_measurements() const {
    auto count = static_cast<double>(programs.size());
    for (const Engine engine : engines) {
        double product = 0;
        for (const std::string& strategy : strategies) product += variants_of(strategy).size();
        for (const MethodSweep& sweep : sweeps) {
            if (sweep.applies_to(engine)) product *= static_cast<double>(sweep.values.size());
        }
        count += product;
    }
    return count * static_cast<double>(instance_count()) * settings.rounds;
}

}  // namespace coppice::bench
