// A strategy's rules and options, which a struct named `Rules` declares. docs/library.md describes
// the public part.
#pragma once

#include <coppice/kernels/kernel.hpp>
#include <coppice/parallel/rule.hpp>

namespace coppice {

// The value that the harness gives the option, or else its default.
int strategy_option(const IntegerParameter& parameter);
double strategy_option(const RealParameter& parameter);
std::string strategy_option(const ChoiceParameter& parameter);

namespace detail {

inline constexpr std::size_t max_rules = 64;

// What `make_rules` declares. Throws UserError for a bad name, or one that is used twice.
std::vector<Parameter> options_declared_by(void make_rules());

// Every rule and option, with defaults filled in and each value in canonical form. Throws UserError
// for an unknown name or a bad value.
Settings resolve_options(const Strategy& strategy, const Settings& given);

// A copy whose problems are made with these values. If it `counts`, they report their tests to
// `rule_counter`, each rule under its position in `options`.
Strategy with_options(const Strategy& strategy, const Settings& given, bool counts = false);

}  // namespace detail
}  // namespace coppice
