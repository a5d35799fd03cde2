#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/run/measurements.hpp>
#include <coppice/bench/solving/verify.hpp>

#include <algorithm>
#include <map>

namespace coppice::bench {
namespace {

using results::StoredInstance;

constexpr std::size_t kept_wrong_answer_bytes = 4096;

SearchSpec search_for(const Case& source, const std::string& instance, const Method& method) {
    return {source.kernel->name, instance, source.goal, method, source.settings};
}

// Parallel only where the case is, since a user's strategy need not be safe on threads.
Method reference_method(const Case& source) {
    const bool is_parallel = source.engines != std::vector{Engine::sequential};
    return results::method_of(default_strategy(*source.kernel, source.goal).name,
                              is_parallel ? Engine::steal : Engine::sequential, usable_cores());
}

void verify_measurement(Measurement& measured, const Case& source, const StoredInstance& stored,
                        Evidence evidence) {
    if (!measured.is_complete()) return;
    if (source.family != nullptr) evidence.solvable = source.family->solvable;
    const Instance instance = read_instance(*source.kernel, stored.text, stored.name);
    const std::string answer = measured.answer.value_or("");
    const Verification found = verify({*source.kernel, instance, source.goal}, answer, evidence);
    measured.solutions = found.solutions;
    measured.objective = found.objective;
    measured.verified = found.verified;
    measured.message = found.fault;
    if (!found.fault || found.refutes_reference) return;
    measured.status = RecordStatus::wrong_answer;
    measured.answer = answer.substr(0, kept_wrong_answer_bytes);
    measured.iterations.reset();
    measured.seconds.reset();
    measured.cpu_seconds.reset();
}

// For each engine on threads, the most threads on the lowest rung, whose search is the longest.
std::map<std::string_view, Method> widest_by_engine(const std::vector<Method>& methods) {
    std::map<std::string_view, Method> widest;
    for (const Method& method : methods) {
        if (method.workers() == 1 || method.number("ranks")) continue;
        Method& kept = widest[method.engine_name()];
        if (method.workers() > kept.workers()) kept = method;
    }
    return widest;
}

}  // namespace

Command Measurer::command(std::vector<std::string> words) const {
    return {std::move(words), plan_.suite.origin.folder};
}

void Measurer::try_launchers() {
    for (std::size_t i = 0; i < plan_.methods.size(); ++i) {
        const Case& source = plan_.suite.cases[i];
        std::optional<int> ranks;
        for (const Method& method : plan_.methods[i])
            ranks = std::max(ranks, method.number("ranks"));
        if (!ranks) continue;
        const auto reply = executor_.ask(LaunchRanks{command(source.launcher), *ranks});
        if (const auto* failure = std::get_if<Failure>(&reply)) {
            throw UserError("case {}: the launcher ({}) cannot start {} ranks: {}",
                            quote(source.name), shell_line(source.launcher), *ranks,
                            failure->message);
        }
    }
}

StoredInstance Measurer::prepare(const PlannedInstance& planned, const std::string& program) {
    const Case& source = plan_.case_of(planned);
    StoredInstance stored{planned.name, source.name, source.kernel->name};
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
    // A format that cannot read what it wrote is better refused now than recorded as crashes.
    read_instance(*source.kernel, stored.text, stored.name);

    const Method method = reference_method(source);
    Measurement found =
        measurement_of(executor_.ask(SolveOnce{search_for(source, stored.text, method)}));
    verify_measurement(found, source, stored, {});
    stored.reference = {method.strategy, found.status, found.solutions, found.answer,
                        found.objective};
    return stored;
}

ProgramRuns Measurer::time(const Case& source, const Method& method, const std::string& instance) {
    if (method.is_program()) {
        const Program& program =
            *std::ranges::find(source.programs, method.strategy, &Program::name);
        const auto reply = executor_.ask(
            TimeProgram{command(program.command), without_comments(instance), source.settings});
        const auto* failure = std::get_if<Failure>(&reply);
        return failure ? ProgramRuns{measurement_of(*failure)} : std::get<ProgramRuns>(reply);
    }
    const TimeSearch search{search_for(source, instance, method)};
    const std::optional<int> ranks = method.number("ranks");
    const Measurement measured = measurement_of(
        ranks
            ? executor_.ask(LaunchRanks{command(source.launcher), *ranks, source.settings, search})
            : executor_.ask(search));
    return {measured, {measured.answer.value_or("")}};
}

results::Record Measurer::measure(const Cell& cell, int round, const StoredInstance& instance) {
    const Case& source = plan_.case_of(cell);
    const Method& method = plan_.method_of(cell);
    auto [measured, answers] = time(source, method, instance.text);
    for (std::string& answer : answers) {
        if (!measured.is_complete()) break;
        measured.answer = std::move(answer);
        verify_measurement(
            measured, source, instance,
            {.reference = &instance.reference, .any_solution_will_do = method.is_program()});
    }
    return {{source.name, instance.name, method, round},
            {instance.kernel, instance.family, instance.parameters, source.goal},
            measured};
}

results::Profile Measurer::profile(const PlannedInstance& planned, const StoredInstance& instance) {
    const Case& source = plan_.case_of(planned);
    const auto within = [&](std::chrono::nanoseconds most, const Method& method) {
        SearchSpec request = search_for(source, instance.text, method);
        request.settings.time_limit = std::min(request.settings.time_limit, most);
        return request;
    };
    results::Profile profile{source.name, instance.name};
    for (const std::string& strategy : source.strategies) {
        const Method method = results::method_of(strategy, Engine::sequential);
        auto reply = executor_.ask(CountDepths{within(depths_time_limit, method)});
        auto* depths = std::get_if<results::DepthProfile>(&reply);
        if (depths && !depths->nodes.empty()) profile.depths.push_back(std::move(*depths));
    }
    for (const auto& [engine, method] : widest_by_engine(plan_.methods[planned.case_index])) {
        auto reply = executor_.ask(TraceWorkers{within(timeline_time_limit, method)});
        auto* timeline = std::get_if<results::Timeline>(&reply);
        if (timeline && !timeline->spans.empty()) profile.timelines.push_back(std::move(*timeline));
    }
    return profile;
}

}  // namespace coppice::bench
