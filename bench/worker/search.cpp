#include <coppice/base/system.hpp>
#include <coppice/bench/solving/verify.hpp>
#include <coppice/bench/worker/search.hpp>
#include <coppice/bench/worker/timing.hpp>
#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/runtime/observer.hpp>
#include <coppice/parallel/runtime/threads.hpp>

namespace coppice::bench {
namespace {

// Keeps a profile small enough to store and to draw.
constexpr std::size_t max_profile_entries = 20'000;

// What rank 0, which alone has the clock, tells the other ranks before each search.
constexpr std::string_view search_within_limits = "first";
constexpr std::string_view search_again = "again";

// A request with its names looked up, its instance read and its threads started.
struct Prepared {
    const Kernel& kernel;
    const Instance instance;
    const Question question;
    const Strategy& strategy;
    Options options;

    Prepared(const Registry& registry, const SearchSpec& request, Cluster* cluster = nullptr)
        : kernel(find_kernel(registry, request.kernel)),
          instance(read_instance(kernel, request.instance, "the instance")),
          question{kernel, instance, request.goal},
          strategy(find_strategy(kernel, request.method.strategy, request.goal)),
          options(options_of(request.method)) {
        options.time_limit = request.settings.time_limit;
        options.node_limit = request.settings.node_limit;
        options.cluster = cluster;
        if (request.method.is_parallel()) detail::warm_threads(options.threads);
    }
};

// A search that has once ended in time is repeated without limits, since watching the clock would
// show in the timing of a tiny one. The parent still kills a worker that hangs.
Options without_limits(Options options) {
    options.time_limit.reset();
    options.node_limit.reset();
    return options;
}

Reply follow_rank_zero(const Prepared& work) {
    for (std::string order; !(order = work.options.cluster->broadcast("")).empty();) {
        solve(work.question, work.strategy,
              order == search_again ? without_limits(work.options) : work.options);
    }
    return Measurement();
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
    if (cluster != nullptr && cluster->rank() != 0) return follow_rank_zero(work);
    const auto search_once = [&](std::string_view order, const Options& options) {
        if (cluster != nullptr) cluster->broadcast(std::string(order));
        return solve(work.question, work.strategy, options);
    };

    Solved first;
    Timed timed = time_once([&] { first = search_once(search_within_limits, work.options); });
    Solved last = first;
    bool steady = true;
    if (first.result.status == Status::complete &&
        std::chrono::duration<double>(timed.seconds) < request.settings.min_time) {
        const Options options = without_limits(work.options);
        const auto repeat = [&] {
            last = search_once(search_again, options);
            steady = steady && last.result.solutions == first.result.solutions &&
                     last.objective == first.objective && last.digest == first.digest;
        };
        timed = time_repeatedly(repeat, request.settings.min_time);
    }
    if (cluster != nullptr) cluster->broadcast("");
    if (!steady) {
        return Failure{RecordStatus::wrong_answer,
                       "repeating the search gave another answer; do its threads share state?"};
    }

    Measurement measured = measurement_of(work.question, last);
    measured.iterations = timed.iterations;
    measured.seconds = timed.seconds;
    if (cluster == nullptr) {
        measured.cpu_seconds = timed.cpu_seconds;
        measured.peak_memory_bytes = peak_memory_bytes();
    }
    return measured;
}

Reply search(const Registry& registry, const SolveOnce& request) {
    const Prepared work(registry, request);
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
    const auto solver = work.strategy.prepare(work.instance, request.goal, [](const Solution&) {});
    detail::Depths depths = count_depths(solver->search(), work.options);
    const bool complete = cut_to_size(depths.nodes) && depths.complete;
    return results::DepthProfile{work.strategy.name, std::move(depths.nodes), complete};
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
