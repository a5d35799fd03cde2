// A job's search, done in this process.
#pragma once

#include <coppice/bench/running/job.hpp>
#include <coppice/parallel/cluster.hpp>

namespace coppice::bench {

// With a cluster, every rank calls this with the same job, and rank 0's reply is the one to keep.
// Whatever a strategy throws comes out of here.
Reply do_errand(const Catalogue& catalogue, const Job& job, Cluster* cluster);

}  // namespace coppice::bench
