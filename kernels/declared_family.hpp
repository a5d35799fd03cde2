// A family whose parameters are declared by the instance's own members, as a problem's rules are.
// docs/library.md describes the public part.
#pragma once

#include <coppice/kernels/kernel.hpp>

namespace coppice {
namespace detail {

template <class Instance>
concept IsDrawn = !std::is_aggregate_v<Instance> && std::constructible_from<Instance, Random&>;

template <class Instance>
concept DeclaresParameters = IsDrawn<Instance> || std::default_initializable<Instance>;

// Calls `make` once, to learn the parameters.
void add_declared_family(Kernel& kernel, const std::string& name, Instance make(Random&));

Parameters declare(const AnyParameter& parameter);

}  // namespace detail

// The value that the harness gives the parameter, or else its default.
template <class Number>
requires std::is_arithmetic_v<Number> Number parameter(const std::string& name,
                                                       Number default_value,
                                                       std::type_identity_t<Number> least,
                                                       std::type_identity_t<Number> most,
                                                       const std::string& meaning = "") {
    static_assert(std::same_as<Number, int> || std::same_as<Number, double>,
                  "a parameter's default must be an int or a double, or one of a list of strings");
    if constexpr (std::same_as<Number, int>) {
        return detail::declare(IntegerParameter{name, default_value, least, most, meaning})
            .integer(name);
    } else if constexpr (std::same_as<Number, double>) {
        return detail::declare(RealParameter{name, default_value, least, most, meaning}).real(name);
    }
}

std::string parameter(const std::string& name, const std::string& default_value,
                      const std::vector<std::string>& choices, const std::string& meaning = "");

}  // namespace coppice
