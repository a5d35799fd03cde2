#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/run/measurements.hpp>
#include <coppice/bench/solving/claims.hpp>

#include <algorithm>
#include <map>

namespace coppice::bench {
namespace {

SearchSpec search_for(const Case& source, const std::string& instance, const Method& method) {
    return {source.kernel->name, instance, source.goal, source.as_known_to_build(method),
            source.settings};
}

auto rules_on(const Settings& options) {
    return std::ranges::count(options, "on", &Settings::value_type::second);
}

// For each threaded engine, the method with the most threads. Ties go to the first strategy, whose
// search is the longest.
std::map<std::string_view, Method> widest_by_engine(const std::vector<Method>& methods) {
    std::map<std::string_view, Method> widest;
    for (const Method& method : methods) {
        if (method.workers() == 1 || method.number("ranks") || !method.is_of_this_build()) continue;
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

std::vector<Measurement> Measurer::time(const PlannedInstance& planned, const Method& method,
                                        const results::StoredInstance& instance,
                                        const CaseSettings& settings) {
    const Case& source = plan_.case_of(planned);
    if (method.is_program()) {
        return programs_.time(planned,
                              *std::ranges::find(source.programs, method.strategy, &Program::name),
                              instance, settings);
    }
    TimeSearch search{search_for(source, instance.text, method)};
    search.settings = settings;
    const std::optional<int> ranks = method.number("ranks");
    Measurement measured = measurement_of(
        ranks ? executor_.ask(LaunchRanks{command(source.launcher), *ranks, settings, search})
              : executor_.ask(search));
    if (counter_ && measured.is_complete())
        measured.instructions = instructions_of(planned, search);
    verifier_.verify(measured, *source.kernel, source.goal, instance);
    return {measured};
}

// The search has just finished, so a failure here is the counter's, and must not become a record.
std::uint64_t Measurer::instructions_of(const PlannedInstance& planned, const SearchSpec& search) {
    std::uint64_t& count = instructions_[{&planned, search.method}];
    if (count > 0) return count;
    const Measurement counted = measurement_of(executor_.ask(CountInstructions{search, *counter_}));
    count = counted.instructions.value_or(0);
    if (count > 0) return count;
    throw std::runtime_error(fmt::format(
        "the instructions of {} on {} could not be counted by {}: {}{}", describe(search.method),
        planned.name, name_of(*counter_), counted.message.value_or("it counted none"),
        counter_ == InstructionCounter::valgrind
            ? "; give it the program itself, not a script, built without AVX-512 and sanitizers"
            : ""));
}

void Measurer::complete(results::Profile& profile, const PlannedInstance& planned,
                        const std::string& instance) {
    const Case& source = plan_.case_of(planned);
    const auto within = [&](std::chrono::nanoseconds most, const Method& method) {
        SearchSpec request = search_for(source, instance, method);
        request.settings.time_limit = std::min(request.settings.time_limit, most);
        return request;
    };
    for (const std::string& strategy : source.strategies) {
        if (std::ranges::count(profile.depths, strategy, &results::DepthProfile::strategy) > 0)
            continue;
        const Method method =
            with_strategy(results::method_of(strategy, Engine::sequential),
                          find_strategy(*source.kernel, strategy, source.goal),
                          std::ranges::max(source.variants_of(strategy), {}, rules_on));
        auto reply = executor_.ask(CountDepths{within(depths_time_limit, method)});
        auto* depths = std::get_if<results::DepthProfile>(&reply);
        if (depths && !depths->nodes.empty()) profile.depths.push_back(std::move(*depths));
    }
    for (const auto& [engine, method] : widest_by_engine(plan_.methods[planned.case_index])) {
        if (std::ranges::count(profile.timelines, method, &results::Timeline::method) > 0) continue;
        auto reply = executor_.ask(TraceWorkers{within(timeline_time_limit, method)});
        auto* timeline = std::get_if<results::Timeline>(&reply);
        if (timeline && !timeline->spans.empty()) profile.timelines.push_back(std::move(*timeline));
    }
}

}  // namespace coppice::bench
