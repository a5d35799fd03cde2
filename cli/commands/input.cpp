#include <coppice/cli/commands/input.hpp>
#include <coppice/kernels/options.hpp>

#include <unistd.h>

#include <cmath>

namespace coppice::cli {
namespace {

struct Source {
    std::string name;
    std::string text;
};

Source read_source(const Context& context, const Kernel& kernel,
                   const std::optional<std::string>& file, const std::optional<Recipe>& recipe) {
    if (recipe) return {"the generated instance", generate_text(kernel, *recipe, context.program)};
    const std::string name = file.value_or("-");
    if (name == "-" && isatty(STDIN_FILENO) != 0) {
        print_error(
            fmt::format("Waiting for a {} instance on standard input; end it with Ctrl-D.\n"
                        "Or give a FILE, or --seed 1 for a generated instance.",
                        kernel.name));
    }
    return {detail::source_of(name), instance_text_in(kernel, name)};
}

}  // namespace

void GeneratorOptions::declare(CommandLine& line, const std::string& default_help) {
    const auto number = [](const std::string& digits) { return parse_unsigned(digits); };
    line.value("--family", "NAME", "Family of generated instances; default: " + default_help,
               family);
    line.assignments("--set", "Set a parameter of the family; may be repeated", settings);
    line.value("--seed", "N", "Random seed of the generator; default: 1", seed, number);
    line.value("--index", "N", "Position in the seed's sequence of instances; default: 0", index,
               number);
}

Recipe GeneratorOptions::recipe(const Kernel& kernel) const {
    const Family& found = find_family(kernel, family);
    return {&found, with_context("--set", [&] { return resolve(found, settings); }),
            seed.value_or(1), index.value_or(0)};
}

void InputOptions::declare(CommandLine& line) {
    line.kernel(kernel);
    line.value("FILE", "",
               "Instance file; default: standard input, unless the options generate one", file);
    generator.declare(line);
}

Input InputOptions::read(const Context& context, Cluster* cluster) const {
    const Kernel& found = bench::find_kernel(context.registry, kernel);
    if (file && generator.any()) {
        throw UserError(
            "give either a FILE or the generator's options (--family, --set, --seed, --index)");
    }
    Input input;
    // With no format, a file could only name a generated instance, so nobody would type one.
    const bool needs_default = !file && !found.read && isatty(STDIN_FILENO) != 0;
    if (generator.any() || needs_default) input.recipe = generator.recipe(found);
    if (cluster != nullptr && cluster->rank() != 0) {
        input.text = cluster->broadcast("");
        if (!input.text.empty())
            input.instances = read_instances(found, input.text, "rank 0's input");
        return input;
    }
    Source source;
    try {
        source = read_source(context, found, file, input.recipe);
        input.instances = read_instances(found, source.text, source.name);
    } catch (...) {
        if (cluster != nullptr) cluster->broadcast("");
        throw;
    }
    if (cluster != nullptr) cluster->broadcast(source.text);
    input.text = std::move(source.text);
    return input;
}

void StrategyOptions::declare(CommandLine& line, const std::string& default_help) {
    line.value("--strategy", "NAME", "A strategy's name, or 'baseline'; default: " + default_help,
               name);
    line.assignments("--option",
                     "Set a strategy's option, or turn a rule on or off; may be repeated", options);
}

ChosenStrategy StrategyOptions::choose(const Kernel& kernel, Goal goal) const {
    const Strategy& strategy =
        name ? find_strategy(kernel, *name, goal) : default_strategy(kernel, goal);
    return with_context("--option", [&] {
        return ChosenStrategy{with_options(strategy, options), resolve_options(strategy, options)};
    });
}

std::string describe_bound(long double initial_bound) {
    return initial_bound == std::floor(initial_bound) ? fmt::format("{:.0f}", initial_bound)
                                                      : to_string(ObjectiveValue(initial_bound));
}

void require_objective(Goal goal, const std::optional<long double>& initial_bound) {
    if (!initial_bound || traits_of(goal).has_objective) return;
    throw UserError("--initial-bound: the goal {} has no objective; add --goal best",
                    name_of(goal));
}

}  // namespace coppice::cli
