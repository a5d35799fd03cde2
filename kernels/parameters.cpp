#include <coppice/base/error.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/kernels/parameters.hpp>

#include <cfloat>
#include <climits>

namespace coppice {
namespace detail {
namespace {

template <class Typed>
Parameter with_default(const Typed& typed, Parameter::Kind kind) {
    Parameter parameter{typed.name, typed.meaning, kind};
    if (typed.default_from) {
        parameter.default_from = [from = typed.default_from](const Parameters& others) {
            return fmt::format("{}", from(others));
        };
    } else {
        parameter.default_value = fmt::format("{}", typed.default_value);
    }
    return parameter;
}

template <class Typed>
Parameter with_range(const Typed& typed, Parameter::Kind kind) {
    const bool is_inside = typed.least <= typed.default_value && typed.default_value <= typed.most;
    if (!typed.default_from && !is_inside) {
        throw UserError(
            "the default of {}, {}, is outside {} to {}: the order is name, default, least, most",
            quote(typed.name), typed.default_value, typed.least, typed.most);
    }
    Parameter parameter = with_default(typed, kind);
    parameter.least = typed.least;
    parameter.most = typed.most;
    return parameter;
}

}  // namespace

Parameter erase_type(const AnyParameter& parameter) {
    if (const auto* integer = std::get_if<IntegerParameter>(&parameter)) {
        return with_range(*integer, Parameter::Kind::integer);
    }
    if (const auto* real = std::get_if<RealParameter>(&parameter)) {
        return with_range(*real, Parameter::Kind::real);
    }
    const auto& typed = std::get<ChoiceParameter>(parameter);
    Parameter choice = with_default(typed, Parameter::Kind::choice);
    choice.choices = typed.choices;
    if (!choice.default_from) choice.default_value = canonical(choice, choice.default_value);
    return choice;
}

std::string canonical(const Parameter& parameter, const std::string& value) {
    return with_context(parameter.name, [&] {
        if (parameter.kind == Parameter::Kind::integer) {
            return std::to_string(parse_integer(value, static_cast<std::int64_t>(parameter.least),
                                                static_cast<std::int64_t>(parameter.most)));
        }
        if (parameter.kind == Parameter::Kind::real) {
            return fmt::format("{}", parse_real(value, parameter.least, parameter.most));
        }
        return parameter.choices[find_name("value", value, parameter.choices)];
    });
}

}  // namespace detail

int Parameters::integer(const std::string& name) const {
    return static_cast<int>(parse_integer(text(name), INT_MIN, INT_MAX));
}

double Parameters::real(const std::string& name) const {
    return parse_real(text(name), -DBL_MAX, DBL_MAX);
}

const std::string& Parameters::text(const std::string& name) const {
    std::vector<std::string> names;
    for (const auto& setting : settings_) names.push_back(setting.first);
    return settings_.at(names[find_name("parameter", name, names)]);
}

}  // namespace coppice
