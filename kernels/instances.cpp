#include <coppice/base/decode.hpp>
#include <coppice/base/error.hpp>
#include <coppice/base/gzip.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/text.hpp>
#include <coppice/kernels/instances.hpp>

#include <sstream>

namespace coppice::detail {
namespace {

std::string write_recipe(const Recipe& recipe) {
    std::string text = fmt::format("family = {}\nseed = {}\nindex = {}\n", recipe.family->name,
                                   recipe.seed, recipe.index);
    for (const auto& [name, value] : recipe.settings) text += fmt::format("{} = {}\n", name, value);
    return text;
}

Instance follow_recipe(const Kernel& kernel, std::string_view text) {
    Settings settings;
    for (const std::string& line : split(without_comments(text), '\n')) {
        if (trim(line).empty()) continue;
        const bool is_assignment = line.find('=') != std::string::npos;
        if (is_assignment && settings.insert(parse_assignment(line)).second) continue;
        throw UserError("expected a line 'name = value' with a new name, found {}", quote(line));
    }
    if (settings.empty())
        throw UserError(
            "expected lines 'name = value', found none; to generate an instance, give --set or "
            "--seed");

    const auto take = [&](const std::string& name) -> std::optional<std::string> {
        auto node = settings.extract(name);
        return node ? std::optional(std::move(node.mapped())) : std::nullopt;
    };
    const std::optional<std::string> family_name = take("family");
    const Family& family = find_family(kernel, family_name);
    const std::uint64_t seed = parse_unsigned(take("seed").value_or("1"));
    const std::uint64_t index = parse_unsigned(take("index").value_or("0"));
    return generate(family, resolve(family, settings), seed, index);
}

}  // namespace

const Family& find_family(const Kernel& kernel, const std::optional<std::string>& name) {
    if (kernel.families.empty()) {
        throw UserError("{} has no generator: give it instance files, or register a family",
                        kernel.name);
    }
    return name ? find_named("family", *name, kernel.families) : kernel.families.front();
}

std::string options_for(const Recipe& recipe) {
    std::string options = "--family " + shell_word(recipe.family->name);
    for (const auto& [name, value] : recipe.settings) {
        options += " --set " + shell_word(fmt::format("{}={}", name, value));
    }
    return options + fmt::format(" --seed {} --index {}", recipe.seed, recipe.index);
}

std::string generate_text(const Kernel& kernel, const Recipe& recipe, std::string_view program) {
    std::string text = fmt::format("# {} generate {} {}\n", shell_word(program),
                                   shell_word(kernel.name), options_for(recipe));
    if (!kernel.write) return text + write_recipe(recipe);
    text += kernel.write(generate(*recipe.family, recipe.settings, recipe.seed, recipe.index));
    if (!text.ends_with('\n')) text += '\n';
    return text;
}

std::string source_of(const std::string& file) { return file == "-" ? "standard input" : file; }

std::string instance_text_in(const Kernel& kernel, const std::string& file) {
    const std::string source = source_of(file);
    std::string bytes = unpacked_bytes(file, source, max_instance_bytes);
    if (kernel.binary_as_text) bytes = kernel.binary_as_text(std::move(bytes), source);
    std::istringstream input(std::move(bytes));
    return read_text(input, source, max_instance_bytes, [&](std::string_view line) {
        line = trim(line);
        return line.starts_with("# ") ||
               (kernel.is_comment && kernel.is_comment(line.substr(0, line.find_first_of(" \t"))));
    });
}

std::vector<Instance> read_instances(const Kernel& kernel, std::string_view text,
                                     const std::string& source) {
    if (kernel.read) return kernel.read(text, source);
    return with_context(source,
                        [&] { return std::vector<Instance>(1, follow_recipe(kernel, text)); });
}

Instance read_instance(const Kernel& kernel, std::string_view text, const std::string& source) {
    std::vector<Instance> instances = read_instances(kernel, text, source);
    if (instances.size() != 1) {
        throw UserError("{}: expected one instance, found {}", source, instances.size());
    }
    return std::move(instances.front());
}

bool is_recipe_word(std::string_view name) {
    return name == "family" || name == "seed" || name == "index";
}

}  // namespace coppice::detail
