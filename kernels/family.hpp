// A family of random instances. docs/library.md describes the public part.
#pragma once

#include <coppice/kernels/parameters.hpp>
#include <coppice/kernels/random.hpp>

#include <any>
#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace coppice {

template <std::copy_constructible Instance>
struct FamilySpec {
    std::string name;
    std::string summary = {};
    std::vector<AnyParameter> parameters = {};
    std::function<Instance(const Parameters&, Random&)> generate;

    // Throws std::invalid_argument for values that are impossible together.
    std::function<void(const Parameters&)> validate = {};

    // Whether its instances have a solution, where the family knows.
    std::optional<bool> solvable = {};

    // For `check`, from the smallest up: sizes that every strategy finishes quickly, on every goal.
    // By default, even steps from each integer's least value up to its default.
    std::optional<std::vector<Settings>> small_sizes = {};
};

namespace detail {

// Holds the kernel's own instance type.
using Instance = std::any;

// A FamilySpec with its types erased.
struct Family {
    std::string name;
    std::string summary;
    std::vector<Parameter> parameters;
    std::function<Instance(const Parameters&, Random&)> generate;
    std::function<void(const Parameters&)> validate;  // may be empty
    std::optional<bool> solvable;
    std::vector<Settings> small_sizes;
};

// Every parameter, with defaults filled in and each value in canonical form. Resolving the result
// again changes nothing. Throws UserError for an unknown name or a bad value.
Settings resolve(const Family& family, const Settings& given);

// `settings` must be resolved. The random stream depends on the seed and the index alone.
Instance generate(const Family& family, const Settings& settings, std::uint64_t seed,
                  std::uint64_t index);

}  // namespace detail
}  // namespace coppice
