#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>
#include <coppice/kernels/declared_family.hpp>
#include <coppice/kernels/puzzle.hpp>

#include <algorithm>

namespace coppice {
namespace detail {
namespace {

// Gives each parameter its value while this thread makes an instance.
using Supplier = std::function<std::string(const AnyParameter&)>;
thread_local const Supplier* supplier = nullptr;

Instance make_with(const Supplier& values, Instance make(Random&), Random& random) {
    struct Scope {
        const Supplier* outer;
        ~Scope() { supplier = outer; }
    } const scope{std::exchange(supplier, &values)};
    return make(random);
}

bool is_declared_alike(const Parameter& a, const Parameter& b) {
    return std::tie(a.name, a.default_value, a.least, a.most, a.choices) ==
           std::tie(b.name, b.default_value, b.least, b.most, b.choices);
}

}  // namespace

void add_declared_family(Kernel& kernel, const std::string& name, Instance make(Random&)) {
    std::vector<AnyParameter> parameters;
    std::vector<Parameter> listed;
    const Supplier list = [&](const AnyParameter& parameter) {
        parameters.push_back(parameter);
        return listed.emplace_back(erase_type(parameter)).default_value;
    };
    Random any(1, 0);
    make_with(list, make, any);

    const auto generate = [make, listed](const Parameters& given, Random& random) {
        const Supplier look_up = [&](const AnyParameter& declared) {
            const Parameter parameter = erase_type(declared);
            if (std::ranges::none_of(listed, std::bind_front(is_declared_alike, parameter))) {
                throw UserError(
                    "the parameter {} is declared differently for these values: give it a constant "
                    "default and range, or use a FamilySpec with default_from",
                    quote(parameter.name));
            }
            return given.text(parameter.name);
        };
        return make_with(look_up, make, random);
    };
    add_family(kernel, {.name = name, .generate = generate}, parameters, std::nullopt);
}

Parameters declare(const AnyParameter& parameter) {
    const Parameter erased = erase_type(parameter);
    return Parameters(
        Settings{{erased.name, supplier ? (*supplier)(parameter) : erased.default_value}});
}

}  // namespace detail

std::string parameter(const std::string& name, const std::string& default_value,
                      const std::vector<std::string>& choices, const std::string& meaning) {
    return detail::declare(ChoiceParameter{name, default_value, choices, meaning}).text(name);
}

}  // namespace coppice
