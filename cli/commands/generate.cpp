#include <coppice/cli/console.hpp>
#include <coppice/cli/input.hpp>
#include <coppice/kernels/text/decode.hpp>
#include <coppice/results/store/files.hpp>

#include <fmt/format.h>

#include <limits>

namespace coppice::cli {
namespace {

namespace fs = std::filesystem;

void save(const fs::path& file, const std::string& text) {
    if (!fs::exists(file)) return results::write_file(file, text);
    if (read_text_file(file) == text) return;
    throw std::invalid_argument(fmt::format(
        "{} is there already, and holds something else; choose another --out", file.string()));
}

}  // namespace

ExitStatus execute(const Context& context, const GenerateOptions& options) {
    const Entry& entry = context.catalogue.find(options.kernel);
    Recipe recipe = recipe_for(entry, options.generator);
    if (recipe.index > std::numeric_limits<std::uint64_t>::max() - (options.instances - 1)) {
        throw std::invalid_argument(
            "--index: the last instance's would pass 2^64 - 1; start lower");
    }
    std::string stem = entry.name + '-' + recipe.family->name;
    for (const auto& [name, value] : options.generator.settings)
        stem += fmt::format("-{}{}", name, value);
    if (options.out) results::make_directory(*options.out);
    for (int made = 0; made < options.instances; ++made, ++recipe.index) {
        if (context.stop.stop_requested()) return interrupted;
        const std::string text = generate_text(entry, recipe, context.program);
        if (!options.out) {
            print(made == 0 ? text : '\n' + text);
            continue;
        }
        const fs::path file = fs::path(*options.out) /
                              fmt::format("{}-{}-{:03}.txt", slug(stem), recipe.seed, recipe.index);
        save(file, text);
        print(file.string() + '\n');
    }
    return done;
}

}  // namespace coppice::cli
