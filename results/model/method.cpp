#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>
#include <coppice/results/model/method.hpp>

#include <algorithm>

namespace coppice::results {

std::optional<int> Method::number(const std::string& setting) const {
    const auto found = settings.find(setting);
    return found == settings.end() ? std::nullopt : std::optional(std::stoi(found->second));
}

std::string Method::build() const {
    return is_of_this_build() ? this_build : settings.at(build_setting);
}

void Method::set(const std::string& setting, std::string value) {
    if ((setting == simd_setting && value == "on") ||
        (setting == build_setting && value == this_build)) {
        settings.erase(setting);
    } else {
        settings[setting] = std::move(value);
    }
}

Method Method::without(const std::string& setting) const {
    Method rest = *this;
    rest.settings.erase(setting);
    return rest;
}

Settings Method::options() const {
    Settings own;
    for (const auto& [name, value] : settings) {
        if (name.starts_with(option_prefix)) own[name.substr(option_prefix.size())] = value;
    }
    return own;
}

void Method::set_options(const Settings& options) {
    for (const auto& [name, value] : options) settings[std::string(option_prefix) + name] = value;
}

std::vector<std::string> Method::rules_off() const {
    std::vector<std::string> off;
    for (const auto& [name, value] : options()) {
        if (value == "off" && std::ranges::count(rules, name) > 0) off.push_back(name);
    }
    return off;
}

int Method::workers() const {
    const auto workers = std::int64_t{number("threads").value_or(1)} * number("ranks").value_or(1);
    return static_cast<int>(std::clamp<std::int64_t>(workers, 1, 1'000'000'000));
}

Method method_of(std::string strategy, Engine engine, int threads, int depth, int ranks) {
    const EngineTraits& traits = traits_of(engine);
    Method method{std::move(strategy), engine};
    method.settings["threads"] = std::to_string(traits.is_parallel ? threads : 1);
    if (traits.uses_depth) method.settings["depth"] = std::to_string(depth);
    if (traits.uses_ranks) method.settings["ranks"] = std::to_string(ranks);
    return method;
}

std::string describe_settings(const Settings& settings) {
    std::string text;
    for (const auto& [name, value] : settings) {
        text += fmt::format("{}{}={}", text.empty() ? "" : ", ", name, value);
    }
    return text;
}

std::string describe_engine(const Method& method) {
    const std::optional<int> depth = method.number("depth");
    return fmt::format("{}{}", method.engine_name(), depth ? fmt::format(" depth {}", *depth) : "");
}

std::string describe_workers(const Method& method) {
    const std::optional<int> ranks = method.number("ranks");
    return (ranks ? counted(*ranks, "rank") + " × " : "") +
           counted(method.number("threads").value_or(1), "thread");
}

std::string describe_strategy(const Method& method) {
    Settings options = method.options();
    for (const std::string& name : method.rules) options.erase(name);
    for (const std::string& name : method.defaulted) options.erase(name);
    for (const std::string& name : method.rules_off()) options[name] = "off";
    if (!method.allows_simd()) options.emplace(simd_setting, method.simd());
    std::string settings = describe_settings(options);
    if (!method.is_of_this_build()) {
        settings += (settings.empty() ? "build=" : ", build=") + method.build();
    }
    return settings.empty() ? method.strategy : fmt::format("{} [{}]", method.strategy, settings);
}

std::string describe(const Method& method) {
    if (!method.is_parallel()) return describe_strategy(method);
    return fmt::format("{} ({}, {})", describe_strategy(method), describe_engine(method),
                       describe_workers(method));
}

}  // namespace coppice::results
