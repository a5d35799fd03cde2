#include <coppice/base/system.hpp>
#include <coppice/bench/solving/claims.hpp>
#include <coppice/bench/solving/improvements.hpp>
#include <coppice/bench/solving/verify.hpp>
#include <coppice/bench/worker/channel.hpp>
#include <coppice/bench/worker/search.hpp>
#include <coppice/bench/worker/timing.hpp>
#include <coppice/kernels/options.hpp>
#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/engines/observer.hpp>
#include <coppice/parallel/engines/threads.hpp>

namespace coppice::bench {
namespace {

// Keeps a profile small enough to store and to draw.
constexpr std::size_t max_profile_entries = 20'000;

// What rank 0, which alone has the clock, tells the other ranks before each search.
constexpr std::string_view first_search = "first";
constexpr std::string_view repeat_to_the_end = "again";
constexpr std::string_view repeat_to_the_node_limit = "limited";
constexpr std::string_view look_past_the_node_limit = "further";

// A request with its names looked up, its instance read and its threads started.
struct Prepared {
    const Kernel& kernel;
    const Instance instance;
    const Question question;
    const Strategy strategy;
    Options options;

    Prepared(const Registry& registry, const SearchSpec& request, Cluster* cluster = nullptr)
        : kernel(find_kernel(registry, request.kernel)),
          instance(read_instance(kernel, request.instance, "the instance")),
          question{kernel, instance, request.goal},
          strategy(strategy_of(kernel, request.method, request.goal)),
          options(options_of(request.method)) {
        options.time_limit = request.settings.time_limit;
        options.node_limit = request.settings.node_limit;
        options.cluster = cluster;
        if (request.method.is_parallel()) detail::warm_threads(options.threads);
    }
};

// Far more nodes than can be visited in the time that it takes to stop a search.
std::uint64_t well_beyond(std::uint64_t node_limit) {
    return std::max(node_limit, 2 * node_limit + 1000);  // the sum may wrap
}

Options options_for(std::string_view order, Options options, const CaseSettings& settings) {
    if (order == first_search) {
        // Under min_time, a search that is stopped while cold might have finished warm.
        options.time_limit = std::max(settings.time_limit, settings.min_time);
    } else if (order == look_past_the_node_limit) {
        options.time_limit = settings.min_time;
        options.node_limit = well_beyond(settings.node_limit.value_or(0));
    } else {
        // Watching the clock would show in the timing of a tiny search. The parent still kills a
        // worker that hangs.
        options.time_limit.reset();
        if (order == repeat_to_the_end) options.node_limit.reset();
    }
    return options;
}

// Gives a function that makes one search of that kind, on every rank.
auto searcher(const Prepared& work, std::string_view order, const CaseSettings& settings) {
    return [&work, order, options = options_for(order, work.options, settings)](
               detail::Observer* observer = nullptr) {
        if (options.cluster != nullptr) options.cluster->broadcast(std::string(order));
        return solve(work.question, work.strategy, options, {}, observer);
    };
}

// The result is a lower bound on a warm time, so it is measured warm too. Stopping has a cost of
// its own, so a search that was nearly done may be quicker to finish; the smaller time is kept.
Timed time_to_node_limit(const Prepared& work, const CaseSettings& settings) {
    const auto time = [&](std::string_view order) {
        const Timed timed = time_repeatedly(searcher(work, order, settings), settings.min_time);
        begin_step();
        return timed;
    };
    const Timed stopped = time(repeat_to_the_node_limit);
    const Solved further = searcher(work, look_past_the_node_limit, settings)();
    if (further.result.status != Status::complete) return stopped;
    return std::ranges::min(stopped, time(repeat_to_the_end), {}, &Timed::seconds);
}

Reply follow_rank_zero(const Prepared& work, const CaseSettings& settings) {
    for (std::string order; !(order = work.options.cluster->broadcast("")).empty();) {
        solve(work.question, work.strategy, options_for(order, work.options, settings));
    }
    return Measurement();
}

// For a search that was allowed to run past a time limit shorter than min_time.
void count_as_stopped(Solved& solved) {
    solved.result.status = Status::time_limit;
    if (!solved.objective) solved.solution.reset();
}

results::Tally tally_of(const Solved& solved) {
    return {solved.result.solutions, solved.objective};
}

// Gives false if anything was cut off.
bool cut_to_size(auto& entries) {
    const bool fits = entries.size() <= max_profile_entries;
    if (!fits) entries.resize(max_profile_entries);
    return fits;
}

}  // namespace

Reply search(const Registry& registry, const TimeSearch& request, Cluster* cluster) {
    const Prepared work(registry, request, cluster);
    const CaseSettings& settings = request.settings;
    if (cluster != nullptr && cluster->rank() != 0) return follow_rank_zero(work, settings);

    Solved first;
    begin_step();
    std::optional<ImprovementLog> log;
    Timed timed = time_once([&, once = searcher(work, first_search, settings)] {
        first = once(traits_of(request.goal).has_objective ? &log.emplace() : nullptr);
    });
    const double first_seconds = timed.seconds;
    begin_step();
    Solved last = first;
    bool steady = true;
    const bool was_warm_up = std::chrono::duration<double>(timed.seconds) < settings.min_time;
    if (was_warm_up && first.result.status == Status::complete) {
        const auto repeat = [&, again = searcher(work, repeat_to_the_end, settings)] {
            last = again();
            steady = steady && tally_of(last) == tally_of(first) && last.digest == first.digest;
        };
        timed = time_repeatedly(repeat, settings.min_time);
        if (std::chrono::duration<double>(timed.seconds) > settings.time_limit) {
            count_as_stopped(last);
        }
    } else if (was_warm_up && first.result.status == Status::node_limit) {
        timed = time_to_node_limit(work, settings);
    }
    if (cluster != nullptr) cluster->broadcast("");
    if (!steady) {
        return Failure{RecordStatus::wrong_answer,
                       "repeating the search gave another answer; do its threads share state?"};
    }

    Measurement measured = measurement_of(work.question, last);
    measured.iterations = timed.iterations;
    measured.seconds = timed.seconds;
    if (log) {
        // A short search is timed warm, but only its first, cold run was watched.
        measured.improvements = log->improvements();
        for (results::Improvement& one : measured.improvements)
            one.seconds *= timed.seconds / first_seconds;
    }
    if (cluster == nullptr) {
        measured.cpu_seconds = timed.cpu_seconds;
        measured.peak_memory_bytes = peak_memory_bytes();
    }
    return measured;
}

Reply search(const Registry& registry, const CountInstructions& request) {
    const Prepared work(registry, request);
    const auto again = searcher(work, repeat_to_the_end, request.settings);
    Solved solved = again();  // a first search also binds symbols and grows the heap
    const auto instructions = count_instructions(request.counter, [&] { solved = again(); });
    Measurement measured = measurement_of(work.question, solved);
    measured.instructions = instructions;
    return measured;
}

Reply search(const Registry& registry, const SolveOnce& request) {
    Prepared work(registry, request);
    work.options.progress_every = std::chrono::seconds(1);
    work.options.on_progress = note_progress;
    work.options.forecast = true;
    std::optional<std::string> fault;
    const Solved solved =
        solve(work.question, work.strategy, work.options, [&](const Solution& solution) {
            if (!fault) fault = fault_of(work.question, solution);
        });
    if (fault) return Failure{RecordStatus::wrong_answer, *fault};
    return measurement_of(work.question, solved);
}

Reply search(const Registry& registry, const CountDepths& request) {
    const Prepared work(registry, request);
    const Strategy counting =
        with_options(find_strategy(work.kernel, request.method.strategy, request.goal),
                     request.method.options(), /*counts=*/true);
    const auto solver = counting.prepare(work.instance, request.goal, [](const Solution&) {});
    detail::Depths depths = count_depths(solver->search(), work.options);
    const bool complete = cut_to_size(depths.nodes) && depths.complete;
    results::DepthProfile profile{counting.name, std::move(depths.nodes), complete};
    for (int number = 0; number < std::ssize(counting.options); ++number) {
        if (!counting.options[number].is_rule()) continue;
        if (!profile.rules) profile.rules.emplace();
        detail::RuleTally& tally = depths.rules[number];
        cut_to_size(tally.cuts);
        profile.rules->push_back(
            {counting.options[number].name, tally.tests, std::move(tally.cuts)});
    }
    return profile;
}

Reply search(const Registry& registry, const TraceWorkers& request) {
    const Prepared work(registry, request);
    detail::Observer observer;
    observer.record_spans = true;
    const Solved solved = solve(work.question, work.strategy, work.options, {}, &observer);
    results::Timeline timeline{.method = request.method, .spans = std::move(observer.spans)};
    std::ranges::sort(timeline.spans, {}, &detail::Span::start);
    timeline.complete = cut_to_size(timeline.spans) && solved.result.status == Status::complete;
    for (const detail::Span& span : timeline.spans) {
        timeline.seconds = std::max(timeline.seconds, span.end);
    }
    return timeline;
}

}  // namespace coppice::bench
