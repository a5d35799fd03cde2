#include <coppice/base/decode.hpp>
#include <coppice/cli/commands/input.hpp>

#include <unistd.h>

#include <iostream>

namespace coppice::cli {
namespace {

struct Source {
    std::string name;
    std::string text;
};

Source read_source(const Context& context, const Kernel& kernel,
                   const std::optional<std::string>& file, const std::optional<Recipe>& recipe) {
    if (recipe) return {"the generated instance", generate_text(kernel, *recipe, context.program)};
    if (file && *file != "-") return {*file, read_text_file(*file)};
    if (isatty(STDIN_FILENO) != 0) {
        print_error(
            fmt::format("Waiting for a {} instance on standard input; end it with Ctrl-D.\n"
                        "Or give a FILE, or --seed 1 for a generated instance.",
                        kernel.name));
    }
    return {"standard input", read_text(std::cin, "standard input")};
}

}  // namespace

void GeneratorOptions::declare(CommandLine& line) {
    const auto number = [](const std::string& digits) { return parse_unsigned(digits); };
    const auto set = [this](const std::string& assignment) {
        const auto [place, is_new] = settings.insert(parse_assignment(assignment));
        if (!is_new) throw UserError("{} is set twice; set it once", quote(place->first));
    };
    line.value("--family", "NAME", "The generator; default: the kernel's first", family);
    CommandLine::repeatable(
        line.option("--set", "NAME=VALUE", "One of its parameters; may be repeated", set));
    line.value("--seed", "N", "Default: 1", seed, number);
    line.value("--index", "N", "Which of the seed's instances; default: 0", index, number);
}

Recipe GeneratorOptions::recipe(const Kernel& kernel) const {
    const Family& found = find_family(kernel, family);
    return {&found, with_context("--set", [&] { return resolve(found, settings); }),
            seed.value_or(1), index.value_or(0)};
}

void InputOptions::declare(CommandLine& line) {
    line.kernel(kernel);
    line.value("FILE", "", "Default: the generator if it has an option, else standard input", file);
    generator.declare(line);
}

Input InputOptions::read(const Context& context, Cluster* cluster) const {
    const Kernel& found = bench::find_kernel(context.registry, kernel);
    if (file && generator.any()) {
        throw UserError(
            "give either a FILE or the generator's options (--family, --set, --seed, --index)");
    }
    Input input;
    if (generator.any()) input.recipe = generator.recipe(found);
    if (cluster != nullptr && cluster->rank() != 0) {
        const std::string text = cluster->broadcast("");
        if (!text.empty()) input.instances = read_instances(found, text, "rank 0's input");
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
    return input;
}

const Strategy& choose_strategy(const Kernel& kernel, const std::optional<std::string>& name,
                                Goal goal) {
    return name ? find_strategy(kernel, *name, goal) : default_strategy(kernel, goal);
}

}  // namespace coppice::cli
