// Names that users type, and what to say when they are misspelt.
#pragma once

#include <cstddef>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace coppice {

// The position of `name` in `known`. Otherwise throws UserError, as in
// "unknown kernel 'quentoo'; did you mean 'quento'? Choose from: ...".
std::size_t find_name(std::string_view what, std::string_view name,
                      const std::vector<std::string>& known);

// These take any table whose rows have a `name`.
template <std::ranges::random_access_range Table>
std::vector<std::string> names_in(const Table& table) {
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const auto& row : table) names.emplace_back(row.name);
    return names;
}

template <std::ranges::random_access_range Table>
auto& find_named(std::string_view what, std::string_view name, Table&& table) {
    return table[find_name(what, name, names_in(table))];
}

}  // namespace coppice
