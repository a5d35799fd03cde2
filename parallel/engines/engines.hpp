// The engines that run in one process. Each returns when its task, and all split from it, is done,
// cancelled, or back in the queue because of a limit.
#pragma once

#include <coppice/parallel/runtime/search_run.hpp>

namespace coppice::detail {

void run_sequential(SearchRun& run, HeldTask root);
void run_steal(SearchRun& run, HeldTask root);
void run_cutoff(SearchRun& run, HeldTask root);
void run_static_split(SearchRun& run, HeldTask root);

// `run`, for any engine but mpi.
Result run_here(Search& search, const Options& options, Observer* observer, const Tuning& tuning);

// The splitting policy of `steal`, which `mpi` and `predict` follow too.
inline bool needs_order(Goal goal) { return goal == Goal::first; }
inline Cut sharing_cut(const TaskQueue& queue) {
    return queue.is_ordered() ? Cut::far_half : Cut::every_other;
}
inline bool can_split(const HeldTask& held) { return held.task->can_split(); }

}  // namespace coppice::detail
