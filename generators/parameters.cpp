#include <coppice/generators/parameters.hpp>
#include <coppice/kernels/text/names.hpp>
#include <coppice/kernels/text/numbers.hpp>

#include <fmt/format.h>

#include <limits>
#include <stdexcept>

namespace coppice {
namespace detail {

Parameter integer_parameter(std::string name, std::string meaning, std::string default_value,
                            int least, int most) {
    Parameter parameter =
        real_parameter(std::move(name), std::move(meaning), std::move(default_value), least, most);
    parameter.kind = Parameter::Kind::integer;
    return parameter;
}

Parameter real_parameter(std::string name, std::string meaning, std::string default_value,
                         double least, double most) {
    return {std::move(name),
            std::move(meaning),
            Parameter::Kind::real,
            std::move(default_value),
            least,
            most};
}

Parameter choice_parameter(std::string name, std::string meaning, std::string default_value,
                           std::vector<std::string> choices) {
    return {.name = std::move(name),
            .meaning = std::move(meaning),
            .kind = Parameter::Kind::choice,
            .default_value = std::move(default_value),
            .choices = std::move(choices)};
}

void require_at_most(const Settings& settings, const std::string& name, int most,
                     const std::string& reason) {
    const int value = Parameters(settings).integer(name);
    if (value > most) {
        throw std::invalid_argument(
            fmt::format("{}: expected at most {} ({}), found {}", name, most, reason, value));
    }
}

}  // namespace detail

int Parameters::integer(const std::string& name) const {
    using Limits = std::numeric_limits<int>;
    return static_cast<int>(detail::parse_integer(text(name), Limits::min(), Limits::max()));
}

double Parameters::real(const std::string& name) const {
    using Limits = std::numeric_limits<double>;
    return detail::parse_real(text(name), Limits::lowest(), Limits::max());
}

const std::string& Parameters::text(const std::string& name) const {
    std::vector<std::string> names;
    for (const auto& setting : settings_) names.push_back(setting.first);
    return settings_.at(names[detail::find_name("parameter", name, names)]);
}

}  // namespace coppice
