#include <coppice/base/error.hpp>
#include <coppice/base/fingerprint.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/run/measurements.hpp>
#include <coppice/bench/solving/claims.hpp>

#include <algorithm>
#include <map>

namespace coppice::bench {
namespace {

// A longer request reaches the ranks through a file, which another machine may not see.
constexpr std::size_t bytes_for_ranks = 16 << 10;

// A first search takes longer than this, so under such a `min_time` none is short.
constexpr std::chrono::microseconds shortest_search{1};

// A guided walk has no vectors, and makes a call at each node.
constexpr int walk_slowdown = 30;

SearchSpec search_for(const Case& source, const std::string& instance, const Method& method) {
    return {source.kernel->name, instance, source.goal, source.as_known_to_build(method),
            source.settings};
}

// Instances may be equal, so each has its own seeds. All methods and builds get the same, and any
// reader of JSON holds them exactly.
std::uint64_t solver_seed(const PlannedInstance& planned, int round) {
    return (fingerprint(planned.name) >> 32) + round;
}

SearchSpec briefly(std::chrono::nanoseconds most, SearchSpec search) {
    search.settings.time_limit = std::min(search.settings.time_limit, most);
    return search;
}

auto rules_on(const Settings& options) {
    return std::ranges::count(options, "on", &Settings::value_type::second);
}

std::vector<std::string> rules_turned_off(const Method& before, const Method& after) {
    const std::vector<std::string> already = before.rules_off();
    std::vector<std::string> rules = after.rules_off();
    std::erase_if(rules,
                  [&](const std::string& rule) { return std::ranges::count(already, rule) > 0; });
    return rules;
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

Measurer::Measurer(const Plan& plan, Executor& executor, std::optional<InstructionCounter> counter)
    : plan_(plan),
      executor_(executor),
      programs_(plan, executor),
      verifier_(executor),
      others_(plan),
      counter_(counter) {
    for (const PlannedInstance& planned : plan.instances) {
        if (is_shown_in_plots(plan.case_of(planned), planned)) shown_[planned.name];
    }
}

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
                                        const CaseSettings& settings, int round) {
    const Case& source = plan_.case_of(planned);
    if (method.is_program()) {
        return programs_.time(planned,
                              *std::ranges::find(source.programs, method.strategy, &Program::name),
                              instance, settings);
    }
    TimeSearch search{search_for(source, instance.text, method)};
    search.settings = settings;
    search.seed = solver_seed(planned, round);
    Measurement measured = measurement_of(time_among_others(planned, search));
    if (counter_ && measured.is_complete()) {
        search.seed = measured.solver_seed.value_or(0);
        measured.instructions = instructions_of(planned, search);
    }
    verifier_.verify(measured, *source.kernel, source.goal, instance);
    return {measured};
}

OrFailure<Measurement> Measurer::ask_worker(const Case& source, const TimeSearch& search) {
    const std::optional<int> ranks = search.method.number("ranks");
    if (!ranks) return executor_.ask(search);
    return executor_.ask(LaunchRanks{command(source.launcher), *ranks, search.settings, search});
}

// A failure that the others caused is not the timed instance's.
OrFailure<Measurement> Measurer::time_among_others(const PlannedInstance& planned,
                                                   TimeSearch search) {
    const Case& source = plan_.case_of(planned);
    const Method& method = search.method;
    if (search.settings.min_time <= shortest_search) return ask_worker(source, search);
    const TimeSearch alone = search;
    search.others =
        others_.choose(planned, search.instance, method,
                       method.number("ranks") ? bytes_for_ranks : OtherInstances::usual_bytes);
    OrFailure<Measurement> reply = ask_worker(source, search);
    const auto* failure = std::get_if<Failure>(&reply);
    if (failure == nullptr || failure->step.what != among_others) return reply;
    if (failure->step.subject > 0) {
        others_.withdraw(planned, method, search.others.at(failure->step.subject - 1));
        return time_among_others(planned, alone);
    }
    // The strategy may keep something from one instance to the next. It then fails every time among
    // others, and never alone. Any other failure is its own, even if it is rare.
    OrFailure<Measurement> on_its_own = ask_worker(source, alone);
    if (holds_alternative<Failure>(on_its_own)) return on_its_own;
    if (!holds_alternative<Failure>(ask_worker(source, search))) return reply;
    others_.withdraw_all(planned, method);
    return on_its_own;
}

// The search has just finished, so a failure here is the counter's, and must not become a record.
std::uint64_t Measurer::instructions_of(const PlannedInstance& planned, const SearchSpec& search) {
    std::uint64_t& count = instructions_[{&planned, search.method, search.seed}];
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

bool is_shown_in_plots(const Case& source, const PlannedInstance& planned) {
    return source.settings.profile &&
           planned.ordinal == source.points.size() / 2 * source.instances;
}

std::vector<std::string> strategies_to_profile(const Case& source, const PlannedInstance& planned) {
    std::vector<std::string> strategies = source.strategies;
    if (is_shown_in_plots(source, planned)) return strategies;
    std::erase_if(strategies, [&](const std::string& strategy) {
        const std::vector<Settings> variants = source.variants_of(strategy);
        const auto [fewest, most] = std::ranges::minmax(variants, {}, rules_on);
        return !source.settings.profile || rules_on(fewest) == rules_on(most);
    });
    return strategies;
}

void Measurer::add_depths(results::Profile& profile, const PlannedInstance& planned,
                          const std::string& instance) {
    const Case& source = plan_.case_of(planned);
    const bool is_shown = is_shown_in_plots(source, planned);
    const auto walk = [&](const Method& method) -> std::optional<results::DepthProfile> {
        auto reply = executor_.ask(CountDepths{
            briefly(time_to_walk(planned, method), search_for(source, instance, method))});
        auto* depths = std::get_if<results::DepthProfile>(&reply);
        if (!depths || depths->nodes.empty()) return std::nullopt;
        return std::move(*depths);
    };
    for (const std::string& strategy : strategies_to_profile(source, planned)) {
        if (std::ranges::count(profile.depths, strategy, &results::DepthProfile::strategy) > 0)
            continue;
        const auto method_with = [&](const Settings& options) {
            return with_strategy(results::method_of(strategy, Engine::sequential),
                                 find_strategy(*source.kernel, strategy, source.goal), options);
        };
        const std::vector<Settings> variants = source.variants_of(strategy);
        const Settings most = std::ranges::max(variants, {}, rules_on);
        const Settings fewest = std::ranges::min(variants, {}, rules_on);

        std::optional<results::DepthProfile> depths = walk(method_with(most));
        if (!depths) continue;
        if (!is_shown) depths->tree.reset();
        profile.depths.push_back(std::move(*depths));
        if (!is_shown || rules_on(fewest) == rules_on(most)) continue;

        depths = walk(method_with(fewest));
        if (!depths) continue;
        depths->without = rules_turned_off(method_with(most), method_with(fewest));
        profile.depths.push_back(std::move(*depths));
    }
}

void Measurer::recall(const results::Record& record) {
    if (!record.is_complete() || !shown_.contains(record.instance)) return;
    double& longest = shown_[record.instance][{record.method.strategy, record.method.options()}];
    longest = std::max(longest, record.cpu_seconds.value_or(0));
}

// A tree that is drawn is walked to its end, if a measurement has shown that it has one.
std::chrono::nanoseconds Measurer::time_to_walk(const PlannedInstance& planned,
                                                const Method& method) const {
    const auto times = shown_.find(planned.name);
    if (times == shown_.end()) return depths_time_limit;
    const auto seconds = times->second.find({method.strategy, method.options()});
    if (seconds == times->second.end()) return depths_time_limit;
    return depths_time_limit + std::chrono::duration_cast<std::chrono::nanoseconds>(
                                   std::chrono::duration<double>(walk_slowdown * seconds->second));
}

void Measurer::add_timelines(results::Profile& profile, const PlannedInstance& planned,
                             const std::string& instance) {
    const Case& source = plan_.case_of(planned);
    for (const auto& [engine, method] : widest_by_engine(plan_.methods[planned.case_index])) {
        if (std::ranges::count(profile.timelines, method, &results::Timeline::method) > 0) continue;
        auto reply = executor_.ask(
            TraceWorkers{briefly(timeline_time_limit, search_for(source, instance, method))});
        auto* timeline = std::get_if<results::Timeline>(&reply);
        if (timeline && !timeline->spans.empty()) profile.timelines.push_back(std::move(*timeline));
    }
}

}  // namespace coppice::bench
