#include <coppice/base/names.hpp>
#include <coppice/kernels/family.hpp>

namespace coppice::detail {

Settings resolve(const Family& family, const Settings& given) {
    Settings settings;
    for (const auto& [name, value] : given) {
        settings[name] = canonical(find_named("parameter", name, family.parameters), value);
    }
    for (const Parameter& parameter : family.parameters) {
        if (parameter.default_from) continue;
        settings.emplace(parameter.name, canonical(parameter, parameter.default_value));
    }
    for (const Parameter& parameter : family.parameters) {
        if (settings.contains(parameter.name)) continue;
        const std::string value = parameter.default_from(Parameters(settings));
        settings.emplace(parameter.name, canonical(parameter, value));
    }
    if (family.validate) family.validate(Parameters(settings));
    return settings;
}

Instance generate(const Family& family, const Settings& settings, std::uint64_t seed,
                  std::uint64_t index) {
    Random random(seed, index);
    return family.generate(Parameters(settings), random);
}

}  // namespace coppice::detail
