#include <coppice/bench/solving/claims.hpp>
#include <coppice/bench/solving/verify.hpp>
#include <coppice/bench/worker/channel.hpp>
#include <coppice/bench/worker/prepared.hpp>
#include <coppice/bench/worker/search.hpp>
#include <coppice/kernels/options.hpp>
#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/engines/observer.hpp>

namespace coppice::bench {
namespace {

// Keeps a profile small enough to store and to draw.
constexpr std::size_t max_profile_entries = 20'000;

// Gives false if anything was cut off.
bool cut_to_size(auto& entries) {
    const bool fits = entries.size() <= max_profile_entries;
    if (!fits) entries.resize(max_profile_entries);
    return fits;
}

}  // namespace

Reply search(const Registry& registry, const CountInstructions& request) {
    const Prepared work(registry, request);
    const Options unlimited = work.within(std::nullopt, std::nullopt);
    const auto again = [&] { return solve(work.question, work.strategy, unlimited); };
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
    profile.tree.emplace();
    for (const auto& column : depths.outline.columns()) profile.tree->push_back({column});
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
