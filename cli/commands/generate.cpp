#include <coppice/base/decode.hpp>
#include <coppice/base/files.hpp>
#include <coppice/bench/suite/case.hpp>
#include <coppice/cli/commands/input.hpp>

#include <limits>

namespace coppice::cli {
namespace {

void save(const std::filesystem::path& file, const std::string& text) {
    if (!exists(file)) return write_file(file, text);
    if (read_text_file(file, max_instance_bytes) == text) return;
    throw UserError("{} is there already, and holds something else; choose another --out",
                    file.string());
}

ExitStatus generate(const Context& context, CommandLine& line) {
    std::string name;
    GeneratorOptions generator;
    int instances = 1;
    std::optional<std::filesystem::path> out;
    line.kernel(name);
    generator.declare(line);
    line.value("--instances", "N", "Number of instances, starting at --index; default: 1",
               instances, integer_in(1, bench::max_measurements));
    line.value("--out", "DIR", "Save each instance to its own file in DIR", out);
    line.read();

    const Kernel& kernel = bench::find_kernel(context.registry, name);
    Recipe recipe = generator.recipe(kernel);
    if (recipe.index > std::numeric_limits<std::uint64_t>::max() - (instances - 1)) {
        throw UserError("--index: the last instance's index would pass 2^64 - 1; start lower");
    }
    std::string stem = kernel.name + '-' + recipe.family->name;
    for (const auto& [key, value] : generator.settings) stem += fmt::format("-{}{}", key, value);
    if (out) make_directory(*out);
    for (int made = 0; made < instances; ++made, ++recipe.index) {
        if (context.stop.stop_requested()) throw Interrupted();
        const std::string text = generate_text(kernel, recipe, context.program);
        if (!out) {
            print(made == 0 ? text : '\n' + text);
            continue;
        }
        const std::filesystem::path file =
            *out / fmt::format("{}-{}-{:03}.txt", slug(stem), recipe.seed, recipe.index);
        save(file, text);
        print(file.string() + '\n');
    }
    return ExitStatus::done;
}

}  // namespace

const Command generate_command{"generate", "Print seeded random instances, or save them",
                               "quento --family just-too-big --set rows=5 --set columns=5 --seed 7",
                               generate};

}  // namespace coppice::cli
