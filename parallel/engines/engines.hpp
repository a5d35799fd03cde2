// The engines that run in one process. Each returns when its job, and all split from it, is done,
// cancelled, or back in the lineup because of a limit.
#pragma once

#include <coppice/parallel/engines/campaign.hpp>

namespace coppice::detail {

void run_sequential(Campaign& campaign, Job root);
void run_steal(Campaign& campaign, Job root);
void run_cutoff(Campaign& campaign, Job root);
void run_static_split(Campaign& campaign, Job root);

// `run`, for any engine but mpi.
Result run_here(Search& search, const Options& options, Observer* observer, const Tuning& tuning);

// The splitting policy of `steal`, which `mpi` and `predict` follow too.
inline bool needs_order(Goal goal) { return goal == Goal::first; }
inline Cut sharing_cut(const Lineup& lineup) {
    return lineup.is_ordered() ? Cut::far_half : Cut::every_other;
}
inline bool can_split(const Job& job) { return job.task->open_nodes() >= 2; }

}  // namespace coppice::detail
