#include <coppice/generators/family.hpp>
#include <coppice/kernels/text/names.hpp>
#include <coppice/kernels/text/numbers.hpp>

#include <fmt/format.h>

#include <stdexcept>

namespace coppice::detail {
namespace {

std::string canonical(const Parameter& parameter, const std::string& value) {
    try {
        if (parameter.kind == Parameter::Kind::integer) {
            return std::to_string(parse_integer(value, static_cast<std::int64_t>(parameter.least),
                                                static_cast<std::int64_t>(parameter.most)));
        }
        if (parameter.kind == Parameter::Kind::real) {
            return fmt::format("{}", parse_real(value, parameter.least, parameter.most));
        }
        return parameter.choices[find_name("value", value, parameter.choices)];
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(fmt::format("{}: {}", parameter.name, error.what()));
    }
}

}  // namespace

Settings resolve(const Family& family, const Settings& given) {
    Settings settings;
    for (const auto& [name, value] : given) {
        settings[name] = canonical(find_named("parameter", name, family.parameters), value);
    }
    for (const Parameter& parameter : family.parameters) {
        if (parameter.default_value.empty()) continue;
        settings.emplace(parameter.name, canonical(parameter, parameter.default_value));
    }
    if (family.complete) family.complete(settings);
    return settings;
}

Instance generate(const Family& family, const Settings& settings, std::uint64_t seed,
                  std::uint64_t index) {
    Random random(seed, index);
    return family.generate(Parameters(settings), random);
}

}  // namespace coppice::detail
