#include <coppice/bench/solving/instances.hpp>
#include <coppice/kernels/text/names.hpp>
#include <coppice/kernels/text/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>
#include <stdexcept>

namespace coppice::bench {
namespace {

std::string write_recipe(const Recipe& recipe) {
    std::string text = fmt::format("family = {}\nseed = {}\nindex = {}\n", recipe.family->name,
                                   recipe.seed, recipe.index);
    for (const auto& [name, value] : recipe.settings) text += fmt::format("{} = {}\n", name, value);
    return text;
}

Settings read_settings(std::string_view text, const std::string& source) {
    Settings settings;
    std::istringstream lines{without_comments(text)};
    for (std::string line; std::getline(lines, line);) {
        if (trim(line).empty()) continue;
        const std::size_t equals = line.find('=');
        const std::string name(trim(std::string_view(line).substr(0, equals)));
        if (equals == std::string::npos ||
            !settings.emplace(name, trim(std::string_view(line).substr(equals + 1))).second) {
            throw std::invalid_argument(
                fmt::format("{}: expected a line 'name = value' with a new name, found {}", source,
                            quote(line)));
        }
    }
    if (settings.empty()) {
        throw std::invalid_argument(source + ": expected lines 'name = value', found none");
    }
    return settings;
}

Instance follow_recipe(const Entry& entry, std::string_view text, const std::string& source) {
    Settings settings = read_settings(text, source);
    const auto take = [&](const std::string& name) -> std::optional<std::string> {
        auto node = settings.extract(name);
        return node ? std::optional(std::move(node.mapped())) : std::nullopt;
    };
    try {
        const Family& family = find_family(entry, take("family"));
        const std::uint64_t seed = parse_unsigned(take("seed").value_or("1"));
        const std::uint64_t index = parse_unsigned(take("index").value_or("0"));
        return generate(family, resolve(family, settings), seed, index);
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(fmt::format("{}: {}", source, error.what()));
    }
}

}  // namespace

const Family& find_family(const Entry& entry, const std::optional<std::string>& name) {
    if (entry.families.empty()) {
        throw std::invalid_argument(fmt::format(
            "{} has no generator: give it instance files, or register a family", entry.name));
    }
    return name ? find_named("family", *name, entry.families) : entry.families.front();
}

std::string options_for(const Recipe& recipe) {
    std::string options = "--family " + shell_word(recipe.family->name);
    for (const auto& [name, value] : recipe.settings) {
        options += " --set " + shell_word(fmt::format("{}={}", name, value));
    }
    return options + fmt::format(" --seed {} --index {}", recipe.seed, recipe.index);
}

std::string generate_text(const Entry& entry, const Recipe& recipe, std::string_view program) {
    std::string text = fmt::format("# {} generate {} {}\n", shell_word(program),
                                   shell_word(entry.name), options_for(recipe));
    if (!entry.kernel.write) return text + write_recipe(recipe);
    text +=
        entry.kernel.write(generate(*recipe.family, recipe.settings, recipe.seed, recipe.index));
    if (!text.ends_with('\n')) text += '\n';
    return text;
}

std::vector<Instance> read_instances(const Entry& entry, std::string_view text,
                                     const std::string& source) {
    if (entry.kernel.read) return entry.kernel.read(text, source);
    return std::vector<Instance>(1, follow_recipe(entry, text, source));
}

Instance read_instance(const Entry& entry, std::string_view text, const std::string& source) {
    std::vector<Instance> instances = read_instances(entry, text, source);
    if (instances.size() != 1) {
        throw std::invalid_argument(
            fmt::format("{}: expected one instance, found {}", source, instances.size()));
    }
    return std::move(instances.front());
}

bool is_recipe_word(std::string_view name) {
    return name == "family" || name == "seed" || name == "index";
}

std::string without_comments(std::string_view text) {
    std::string kept;
    while (!text.empty()) {
        const std::string_view line =
            text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        if (!trim(line).starts_with('#')) kept += line;
        text.remove_prefix(line.size());
    }
    return kept;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string shell_word(std::string_view word) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("_-+=.,/:%@").find(c) != std::string::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
}

std::string shell_line(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
    return line;
}

}  // namespace coppice::bench
