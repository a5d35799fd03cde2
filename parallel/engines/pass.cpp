#include <coppice/parallel/cluster.hpp>
#include <coppice/parallel/engines/pass.hpp>
#include <coppice/parallel/engines/search_run.hpp>
#include <coppice/parallel/traits.hpp>

namespace coppice::detail {

Totals run_on_cluster(Search& search, const Options& options, Observer* observer) {
    return options.cluster->run(search, options, observer);
}

// An engine returns at a limit, and at each pause that the observer asks for.
Totals run_pass(Search& search, const Options& options, Observer* observer, const Tuning& tuning) {
    if (traits_of(options.engine).uses_ranks) return run_on_cluster(search, options, observer);
    std::unique_ptr<Task> work = observer ? observer->start(search) : search.root();
    SearchRun run(search, options, observer, tuning);
    TaskQueue& queue = run.queue();
    std::optional<HeldTask> held = queue.open(std::move(work));
    do {
        traits_of(options.engine).entry(run, std::move(*held));
        if (!queue.has_waiting() || run.is_at_limit()) break;
        if (run.is_halted()) observer->at_pause(queue, run.totals());
    } while ((held = queue.take_leftmost()));
    return run.conclude();
}

}  // namespace coppice::detail
