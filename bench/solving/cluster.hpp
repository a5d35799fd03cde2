// The one place in the harness that knows whether MPI was built in.
#pragma once

#include <coppice/parallel/cluster.hpp>

#include <memory>

namespace coppice::bench {

// Throws UserError, which says how to get it, in a build without MPI.
void require_mpi();

// Starts MPI, until the result is destroyed.
std::unique_ptr<Cluster> join_cluster();

}  // namespace coppice::bench
