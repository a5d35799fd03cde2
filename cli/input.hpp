// What commands work on: a strategy, instances, a run.
#pragma once

#include <coppice/cli/commands.hpp>
#include <coppice/parallel/cluster.hpp>
#include <coppice/results/run.hpp>

#include <optional>

namespace coppice::cli {

struct Input {
    std::vector<Instance> instances;
    std::optional<Recipe> recipe;  // if it was generated
};

// The one named, or else the default.
const Strategy& choose_strategy(const Kernel& kernel, const std::optional<std::string>& name,
                                Goal goal);

Recipe recipe_for(const Entry& entry, const GeneratorOptions& options);

// With a cluster, rank 0 reads for all. If it cannot, it throws, and the others get no instances.
Input read_input(const Context& context, const Entry& entry, const InputOptions& options,
                 Cluster* cluster = nullptr);

results::Run open_run(const std::string& directory);

}  // namespace coppice::cli
