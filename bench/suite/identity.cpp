#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/suite/identity.hpp>
#include <coppice/bench/suite/keys.hpp>

#include <fmt/ranges.h>

namespace coppice::bench {
namespace {

// The keys in `placed` have fixed positions in the identity. Any other key is appended here, so a
// new key cannot be forgotten, and a suite that does not use it keeps its identity.
std::string the_rest(Settings settings, std::initializer_list<const char*> placed) {
    for (const char* name : placed) settings.erase(name);
    std::string text;
    for (const auto& [name, value] : settings) text += fmt::format(" {}={}", name, value);
    return text;
}

std::string identity_of(const Method& method) {
    const int threads = method.number("threads").value_or(0);
    std::string text = fmt::format("{}, {}", method.strategy, method.engine_name());
    if (const auto depth = method.number("depth")) text += fmt::format(" at depth {}", *depth);
    if (const auto ranks = method.number("ranks")) text += fmt::format(", {} ranks", *ranks);
    if (threads > 1) text += fmt::format(", {} threads", threads);
    return fmt::format("{} {}{}\n", text, threads,
                       the_rest(method.settings, {"threads", "depth", "ranks"}));
}

std::string identity_of(const Program& program) {
    std::string command = shell_line(program.command) + '\n';
    const OutputFormat& output = program.output;
    if (program.input == Program::Input::judge && output == OutputFormat()) return command;
    return fmt::format("{}{}\n{}\n{}\n{}\n{}\n", command, static_cast<int>(program.input),
                       output.answer.value_or(""), output.objective.value_or(""),
                       output.nodes.value_or(""), fmt::join(output.exit_codes, " "));
}

std::string identity_of(const Case& source) {
    const CaseSettings& settings = source.settings;
    std::string text = fmt::format(
        "{} {} {} {} {} {} {}{}\n", name_of(source.goal), settings.rounds,
        settings.min_time.count(), settings.time_limit.count(), settings.node_limit.value_or(0),
        settings.memory_limit.value_or(0), shell_line(source.launcher),
        the_rest(spell_settings(settings),
                 {"seed", "rounds", "min_time", "time_limit", "node_limit", "memory_limit"}));
    for (const Method& method : source.methods(0)) text += identity_of(method);
    for (const Program& program : source.programs) text += identity_of(program);
    for (const auto& [file, answer] : source.known) text += fmt::format("{} is {}\n", file, answer);
    if (source.baseline) text += "against " + *source.baseline + '\n';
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
