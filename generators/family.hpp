// A family of random instances, and the parameters that choose among them.
#pragma once

#include <coppice/generators/parameters.hpp>
#include <coppice/generators/random.hpp>
#include <coppice/kernels/kernel.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace coppice::detail {

struct Family {
    std::string name;
    std::string summary;
    std::vector<Parameter> parameters;
    std::function<Instance(const Parameters&, Random&)> generate;

    // Fills in the defaults that depend on other parameters, and throws std::invalid_argument for
    // values that are impossible together. May be empty.
    std::function<void(Settings&)> complete;

    // Whether its instances have a solution, where the family knows.
    std::optional<bool> solvable;

    // For `check`, from the smallest up: sizes that every strategy finishes quickly, on every goal.
    std::vector<Settings> small_sizes;
};

// Every parameter that applies, with defaults filled in and each value in one spelling. Resolving
// the result again changes nothing. Throws std::invalid_argument for an unknown name or a bad
// value.
Settings resolve(const Family& family, const Settings& given);

// `settings` must be resolved. The random stream depends on the seed and the index alone.
Instance generate(const Family& family, const Settings& settings, std::uint64_t seed,
                  std::uint64_t index);

}  // namespace coppice::detail
