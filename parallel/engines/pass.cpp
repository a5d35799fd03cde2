#include <coppice/parallel/cluster.hpp>
#include <coppice/parallel/engines/pass.hpp>
#include <coppice/parallel/engines/search_run.hpp>
#include <coppice/parallel/traits.hpp>

namespace coppice::detail {

Totals run_on_cluster(Search& search, const Options& options, Observer* observer) {
    return options.cluster->run(search, options, observer);
}

bool open_next_pass(Search& search, TaskQueue& queue, SearchLimits& limits, std::uint64_t nodes) {
    const bool is_cut_short = queue.has_waiting();
    if (is_cut_short && !limits.has_ended_pass()) return false;
    while (std::optional<HeldTask> held = queue.take_leftmost()) queue.retire(std::move(*held));
    const Termination& end = queue.termination();
    if (end.hit || end.error || !search.passes->go_on(nodes, is_cut_short)) return false;
    limits.end_pass_at(search.passes->last_node());
    queue.put_back(queue.open(search.root()));
    return true;
}

// An engine returns at a limit, at the end of a pass, and at each pause that the observer asks for.
Totals run_passes(Search& search, const Options& options, Observer* observer,
                  const Tuning& tuning) {
    if (traits_of(options.engine).uses_ranks) return run_on_cluster(search, options, observer);
    if (search.passes) search.passes->start();
    std::unique_ptr<Task> work = observer ? observer->start(search) : search.root();
    SearchRun run(search, options, observer, tuning);
    TaskQueue& queue = run.queue();
    if (search.passes) run.limits().end_pass_at(search.passes->last_node());
    std::optional<HeldTask> held = queue.open(std::move(work));
    do {
        traits_of(options.engine).entry(run, std::move(*held));
        if (search.passes) open_next_pass(search, queue, run.limits(), run.totals().nodes);
        if (!queue.has_waiting() || run.is_at_limit()) break;
        if (run.is_halted()) observer->at_pause(queue, run.totals());
    } while ((held = queue.take_leftmost()));
    return run.conclude();
}

}  // namespace coppice::detail
