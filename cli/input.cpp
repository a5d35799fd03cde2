#include <coppice/cli/console.hpp>
#include <coppice/cli/input.hpp>
#include <coppice/kernels/text/decode.hpp>
#include <coppice/results/run_directory.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

namespace coppice::cli {
namespace {

bool asks_for_generator(const GeneratorOptions& options) {
    return options.family || !options.settings.empty() || options.seed || options.index;
}

struct Source {
    std::string name;
    std::string text;
};

Source read_source(const Context& context, const Entry& entry, const InputOptions& options,
                   const std::optional<Recipe>& recipe) {
    if (recipe) return {"the generated instance", generate_text(entry, *recipe, context.program)};
    if (options.file && *options.file != "-") return {*options.file, read_text_file(*options.file)};
    if (isatty(STDIN_FILENO) != 0) {
        tell(
            fmt::format("Waiting for a {} instance on standard input; end it with Ctrl-D.\n"
                        "Or give a FILE, or --seed 1 for a generated instance.",
                        entry.name));
    }
    return {"standard input", read_text(std::cin, "standard input")};
}

}  // namespace

const Strategy& choose_strategy(const Kernel& kernel, const std::optional<std::string>& name,
                                Goal goal) {
    return name ? find_strategy(kernel, *name, goal) : default_strategy(kernel, goal);
}

Recipe recipe_for(const Entry& entry, const GeneratorOptions& options) {
    const Family& family = find_family(entry, options.family);
    try {
        return {&family, resolve(family, options.settings), options.seed.value_or(1),
                options.index.value_or(0)};
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(fmt::format("--set: {}", error.what()));
    }
}

Input read_input(const Context& context, const Entry& entry, const InputOptions& options,
                 Cluster* cluster) {
    Input input;
    if (asks_for_generator(options.generator)) {
        if (options.file) {
            throw std::invalid_argument(
                "give either a FILE or the generator's options (--family, --set, --seed, --index)");
        }
        input.recipe = recipe_for(entry, options.generator);
    }
    if (cluster != nullptr && cluster->rank() != 0) {
        const std::string text = cluster->broadcast("");
        if (!text.empty()) input.instances = read_instances(entry, text, "rank 0's input");
        return input;
    }
    Source source;
    try {
        source = read_source(context, entry, options, input.recipe);
        input.instances = read_instances(entry, source.text, source.name);
    } catch (...) {
        if (cluster != nullptr) cluster->broadcast("");
        throw;
    }
    if (cluster != nullptr) cluster->broadcast(source.text);
    return input;
}

results::Run open_run(const std::string& directory) {
    return results::read_run(directory, decode_text);
}

}  // namespace coppice::cli
