// The options that choose instances and a strategy, which several commands share.
#pragma once

#include <coppice/bench/solving/solve.hpp>
#include <coppice/cli/commands/command.hpp>
#include <coppice/parallel/cluster.hpp>

#include <optional>

namespace coppice::cli {

using bench::Family, bench::Instance, bench::Kernel, bench::Recipe, bench::Strategy;

struct GeneratorOptions {
    std::optional<std::string> family;
    Settings settings;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint64_t> index;

    void declare(CommandLine& line, const std::string& default_help = "the kernel's first");
    bool any() const { return family || !settings.empty() || seed || index; }
    Recipe recipe(const Kernel& kernel) const;
};

struct Input {
    std::vector<Instance> instances;
    std::string text;              // that they were read from
    std::optional<Recipe> recipe;  // if it was generated
};

// The instance comes from the file; or from the generator, if it has any option; or from standard
// input.
struct InputOptions {
    std::string kernel;
    std::optional<std::string> file;
    GeneratorOptions generator;

    void declare(CommandLine& line);

    // With a cluster, rank 0 reads for all. If it cannot, it throws, and the others get nothing.
    Input read(const Context& context, Cluster* cluster = nullptr) const;
};

struct ChosenStrategy : Strategy {
    Settings values;  // of all its rules and options
};

struct StrategyOptions {
    std::optional<std::string> name;
    Settings options;

    void declare(CommandLine& line, const std::string& default_help = "the fastest");

    // The one named, or else the default.
    ChosenStrategy choose(const Kernel& kernel, Goal goal) const;
};

std::string describe_bound(long double initial_bound);

// Throws UserError for a bound on a goal that has no use for one.
void require_objective(Goal goal, const std::optional<long double>& initial_bound);

}  // namespace coppice::cli
