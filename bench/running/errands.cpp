#include <coppice/bench/running/errands.hpp>
#include <coppice/bench/running/machine.hpp>
#include <coppice/bench/running/timing.hpp>
#include <coppice/bench/solving/judge.hpp>
#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/engines/observer.hpp>
#include <coppice/parallel/engines/threads.hpp>

namespace coppice::bench {
namespace {

// Keeps a profile small enough to store and to draw.
constexpr std::size_t max_profile_entries = 20'000;

// What rank 0, which alone has the clock, tells the other ranks before each search.
constexpr std::string_view search_within_limits = "first";
constexpr std::string_view search_again = "again";

struct Assignment {
    Question question;
    const Strategy& strategy;
    Options options;
};

results::Status status_of(Status status) {
    if (status == Status::complete) return results::Status::complete;
    return status == Status::node_limit ? results::Status::node_limit : results::Status::time_limit;
}

results::Record record_of(const Question& question, const Outcome& outcome) {
    return {.status = status_of(outcome.result.status),
            .solutions = outcome.result.solutions,
            .answer = answer_text(question, outcome),
            .objective = outcome.objective,
            .nodes = outcome.result.nodes,
            .tasks = outcome.result.tasks,
            .threads_used = outcome.result.threads_used};
}

// A search that has once ended in time is repeated without limits, since watching the clock would
// show in the timing of a tiny one. The parent still kills a worker that hangs.
Options without_limits(Options options) {
    options.time_limit.reset();
    options.node_limit.reset();
    return options;
}

Reply follow_rank_zero(const Assignment& work) {
    for (std::string order; !(order = work.options.cluster->broadcast("")).empty();) {
        solve(work.question, work.strategy,
              order == search_again ? without_limits(work.options) : work.options);
    }
    return {};
}

Reply measure(const Assignment& work, std::chrono::nanoseconds min_time) {
    Cluster* const cluster = work.options.cluster;
    if (cluster != nullptr && cluster->rank() != 0) return follow_rank_zero(work);
    const auto search = [&](std::string_view order, const Options& options) {
        if (cluster != nullptr) cluster->broadcast(std::string(order));
        return solve(work.question, work.strategy, options);
    };

    Outcome first;
    Timed timed = time_once([&] { first = search(search_within_limits, work.options); });
    Outcome last = first;
    bool steady = true;
    if (first.result.status == Status::complete &&
        std::chrono::duration<double>(timed.seconds) < min_time) {
        const Options options = without_limits(work.options);
        const auto repeat = [&] {
            last = search(search_again, options);
            steady = steady && last.result.solutions == first.result.solutions &&
                     last.objective == first.objective && last.digest == first.digest;
        };
        timed = time_repeatedly(repeat, min_time);
    }
    if (cluster != nullptr) cluster->broadcast("");
    if (!steady) {
        return failure(results::Status::wrong_answer,
                       "repeating the search gave another answer; do its threads share state?");
    }

    results::Record record = record_of(work.question, last);
    record.iterations = timed.iterations;
    record.seconds = timed.seconds;
    if (cluster == nullptr) {
        record.cpu_seconds = timed.cpu_seconds;
        record.peak_memory_bytes = peak_memory_bytes();
    }
    return {record};
}

Reply solve_once(const Assignment& work) {
    std::optional<std::string> fault;
    const Outcome outcome =
        solve(work.question, work.strategy, work.options, [&](const Solution& solution) {
            if (!fault) fault = fault_of(work.question, solution);
        });
    if (fault) return failure(results::Status::wrong_answer, *fault);
    return {record_of(work.question, outcome)};
}

Reply profile_depths(const Assignment& work) {
    const std::unique_ptr<Solver> solver =
        work.strategy.prepare(work.question.instance, work.question.goal, [](const Solution&) {});
    Depths depths = count_depths(solver->search(), work.options);
    const bool complete = depths.complete && depths.nodes.size() <= max_profile_entries;
    depths.nodes.resize(std::min(depths.nodes.size(), max_profile_entries));
    return {.record = {.status = status_of(complete ? Status::complete : Status::time_limit)},
            .depths = std::move(depths.nodes)};
}

Reply profile_timeline(const Assignment& work) {
    Observer observer;
    observer.record_spans = true;
    Reply reply{
        record_of(work.question, solve(work.question, work.strategy, work.options, {}, &observer))};
    std::ranges::sort(observer.spans, {}, &Span::start);
    if (observer.spans.size() > max_profile_entries) {
        observer.spans.resize(max_profile_entries);
        reply.record.status = results::Status::time_limit;
    }
    for (const Span& span : observer.spans) {
        reply.spans.push_back({span.worker, span.start, span.end, span.from});
    }
    return reply;
}

}  // namespace

Reply do_errand(const Catalogue& catalogue, const Job& job, Cluster* cluster) {
    if (job.errand == Errand::greet) return {};
    const Entry& entry = catalogue.find(job.kernel);
    const Instance instance = read_instance(entry, job.instance, "the instance");
    Assignment work{{entry.kernel, instance, job.goal},
                    find_strategy(entry.kernel, job.method.strategy, job.goal),
                    options_of(job.method)};
    work.options.time_limit = job.limits.time;
    work.options.node_limit = job.limits.nodes;
    work.options.cluster = cluster;
    if (work.options.engine != Engine::sequential) warm_threads(work.options.threads);

    if (job.errand == Errand::depths) return profile_depths(work);
    if (job.errand == Errand::timeline) return profile_timeline(work);
    return job.errand == Errand::solve ? solve_once(work) : measure(work, job.min_time);
}

}  // namespace coppice::bench
