#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/suite/identity.hpp>
#include <coppice/bench/suite/keys.hpp>

#include <fmt/ranges.h>

namespace coppice::bench {
namespace {

std::string identity_of(const Program& program) {
    const OutputFormat& output = program.output;
    return shell_line({shell_line(program.command), std::to_string(static_cast<int>(program.input)),
                       program.extension, output.answer.value_or(""), output.objective.value_or(""),
                       output.nodes.value_or(""),
                       fmt::to_string(fmt::join(output.exit_codes, " "))});
}

std::string identity_of(const Case& source) {
    std::string text =
        fmt::format("{} {} {} {} {}\n", name_of(source.goal), spell_settings(source.settings),
                    source.launcher, source.known, source.baseline.value_or(""));
    for (const Method& method : source.methods(0)) {
        text += fmt::format("{} {} {}\n", method.strategy, method.engine_name(), method.settings);
    }
    for (const Program& program : source.programs) text += identity_of(program) + '\n';
    for (std::size_t ordinal = 0; ordinal < source.instance_count(); ++ordinal) {
        text += instance_name(source, ordinal) + '\n';
    }
    return text;
}

}  // namespace

std::string instance_name(const Case& source, std::size_t ordinal) {
    std::string identity = fmt::format("{}\n{}\n", source.name, source.kernel->name);
    if (source.family == nullptr) {
        const FileInstance& file = source.files[ordinal];
        return fmt::format("{}-{}-{}-{}", slug(source.name),
                           slug(std::filesystem::path(file.file).stem().string()),
                           short_fingerprint(identity + file.file + '\n' + file.text),
                           file.position);
    }
    // The instances of a point share the hash of the recipe for its first.
    const Recipe recipe = source.recipe(ordinal);
    identity += "--family " + shell_word(recipe.family->name);
    for (const auto& [name, value] : recipe.settings) {
        identity += " --set " + shell_word(fmt::format("{}={}", name, value));
    }
    identity += fmt::format(" --seed {} --index 0", recipe.seed);
    return fmt::format("{}-{}-{}", slug(source.name), short_fingerprint(identity), recipe.index);
}

Settings conditions_of(const Case& source) {
    const CaseSettings& settings = source.settings;
    Settings conditions{
        {"limits", short_fingerprint(fmt::format("{} {} {}", settings.time_limit.count(),
                                                 settings.node_limit.value_or(0),
                                                 settings.memory_limit.value_or(0)))}};
    for (const Program& program : source.programs) {
        conditions.emplace("keys for " + program.name, short_fingerprint(identity_of(program)));
    }
    return conditions;
}

std::string suite_fingerprint(const Suite& suite) {
    std::string identity = fmt::format("{}\n", suite.seed);
    for (const Case& source : suite.cases) identity += identity_of(source);
    return short_fingerprint(identity);
}

}  // namespace coppice::bench
