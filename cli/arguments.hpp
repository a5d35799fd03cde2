// The kinds of argument that several commands share. Each stores into what it is given.
#pragma once

#include <coppice/cli/syntax.hpp>
#include <coppice/kernels/text/names.hpp>
#include <coppice/kernels/text/numbers.hpp>

#include <utility>

namespace coppice::cli {

using Arguments = std::vector<Argument>;
using Take = std::function<void(const std::string&)>;

template <class Value, class Parse>
Take parsed(Value& into, Parse parse) {
    return [&into, parse](const std::string& text) { into = parse(text); };
}

std::string not_empty(const std::string& text);

template <class Value>
Take text(Value& into) {
    return parsed(into, not_empty);
}

template <class Value>
Take integer(Value& into, int least, int most) {
    return parsed(into, [least, most](const std::string& digits) {
        return static_cast<int>(parse_integer(digits, least, most));
    });
}

// `names` are in the order of the enumeration.
template <class Enum, class Value>
Take choice(Value& into, std::string what, std::vector<std::string> names) {
    return parsed(into,
                  [what = std::move(what), names = std::move(names)](const std::string& name) {
                      return static_cast<Enum>(find_name(what, name, names));
                  });
}

Take flag(bool& into);
Take appended(std::vector<std::string>& into);

// Calls `take` for each item of "1,2,4".
Take comma_separated(Take take);

// "NAME=VALUE", where NAME must not be a key of `taken` yet.
template <class Map>
std::pair<std::string, std::string> new_setting(const std::string& setting, const Map& taken) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) {
        throw std::invalid_argument("expected NAME=VALUE, found " + quote(setting));
    }
    std::string name(trim(setting.substr(0, equals)));
    if (taken.contains(name)) {
        throw std::invalid_argument(quote(name) + " is set twice; set it once");
    }
    return {std::move(name), std::string(trim(setting.substr(equals + 1)))};
}

Argument kernel_argument(std::string& into);
Argument run_argument(std::string& into);
Argument goal_argument(std::optional<Goal>& into);
Argument json_argument(bool& into);
Arguments generator_arguments(GeneratorOptions& into);
Arguments input_arguments(InputOptions& into);

Arguments operator+(Arguments some, const Arguments& more);

}  // namespace coppice::cli
