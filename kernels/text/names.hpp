// Names that users type, and what to say when they are misspelt.
#pragma once

#include <coppice/parallel/options.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::detail {

// The position of `name` in `known`. Otherwise throws std::invalid_argument, as in
// "unknown kernel 'quentoo'; did you mean 'quento'? Choose from: ...".
std::size_t find_name(std::string_view what, std::string_view name,
                      const std::vector<std::string>& known);

// The same, over anything whose elements have a `name`.
template <class Items>
auto& find_named(std::string_view what, std::string_view name, Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.push_back(item.name);
    return items[find_name(what, name, names)];
}

// As the command line spells them: "static-split", "time-limit".
std::string name_of(Goal goal);
std::string name_of(Engine engine);
std::string name_of(Status status);
Goal parse_goal(std::string_view name);
Engine parse_engine(std::string_view name);

// Users' text in single quotes, cut short and with control characters made visible.
std::string quote(std::string_view text);

// ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

}  // namespace coppice::detail
