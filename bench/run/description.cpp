#include <coppice/bench/run/description.hpp>
#include <coppice/bench/run/machine.hpp>
#include <coppice/bench/solving/claims.hpp>
#include <coppice/bench/suite/identity.hpp>

#include <fmt/chrono.h>

namespace coppice::bench {
namespace {

results::CaseInfo info_of(const Case& source) {
    results::CaseInfo info{
        source.name,           source.kernel->name,
        source.goal,           source.baseline.value_or(source.kernel->strategies.front().name),
        source.strategies,     source.swept,
        source.settings.rounds};
    for (const Program& program : source.programs) info.strategies.push_back(program.name);
    info.time_limit = std::chrono::duration<double>(source.settings.time_limit).count();
    info.known = source.known;
    info.conditions = conditions_of(source);
    for (const std::string& name : source.strategies) {
        const Strategy& strategy = find_strategy(*source.kernel, name, source.goal);
        info.ideas.push_back({name, std::nullopt, strategy.idea});
        for (const detail::Parameter& option : strategy.options) {
            info.ideas.push_back({name, option.name, option.meaning});
        }
    }
    return info;
}

}  // namespace

results::Manifest manifest_of(const Plan& plan, const RunContext& context) {
    const std::string now = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
    results::Manifest manifest{
        .name = plan.suite.name,
        .suite = plan.suite.origin.text,
        .suite_fingerprint = suite_fingerprint(plan.suite),
        .command = context.command,
        .build = context.build,
        .shard_count = plan.shard.count,
        .shards = {{plan.shard.index, describe_machine(), now, plan.measurements()}},
        .other_builds = context.other_builds,
        .stopping_rule = context.stopping_rule};
    if (context.counter) manifest.instruction_counter = name_of(*context.counter);
    for (const Case& source : plan.suite.cases) manifest.cases.push_back(info_of(source));
    return manifest;
}

std::optional<std::string> file_of(const Case& source, const PlannedInstance& planned) {
    return source.family ? std::nullopt : std::optional(source.files[planned.ordinal].file);
}

Promises promises_of(const Case& source, const PlannedInstance& planned) {
    Promises promises = promises_of(*source.kernel, source.family);
    const auto known = source.known.find(file_of(source, planned).value_or(""));
    if (known != source.known.end()) promises.known.emplace(known->second);
    return promises;
}

results::StoredInstance make_instance(const Case& source, const PlannedInstance& planned,
                                      const std::string& program) {
    results::StoredInstance stored{planned.name, source.name, source.kernel->name};
    if (source.family == nullptr) {
        stored.text = source.files[planned.ordinal].text;
    } else {
        const Recipe recipe = source.recipe(planned.ordinal);
        stored.family = recipe.family->name;
        stored.parameters = recipe.settings;
        stored.seed = recipe.seed;
        stored.index = recipe.index;
        stored.text = generate_text(*source.kernel, recipe, program);
    }
    stored.text_fingerprint = short_fingerprint(stored.text);
    stored.promises = promises_of(source, planned);
    // A format that cannot read what it wrote is better refused now than recorded as crashes.
    read_instance(*source.kernel, stored.text, stored.name);
    return stored;
}

}  // namespace coppice::bench
