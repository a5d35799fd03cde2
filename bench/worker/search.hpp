// The requests for which a worker searches. Whatever a strategy throws comes out of these.
#pragma once

#include <coppice/bench/worker/requests.hpp>
#include <coppice/parallel/cluster.hpp>

namespace coppice::bench {

// With a cluster, every rank calls this with the same request, and rank 0's reply is the one.
Reply search(const Registry& registry, const TimeSearch& request, Cluster* cluster = nullptr);

Reply search(const Registry& registry, const CountInstructions& request);
Reply search(const Registry& registry, const SolveOnce& request);
Reply search(const Registry& registry, const CountDepths& request);
Reply search(const Registry& registry, const TraceWorkers& request);

}  // namespace coppice::bench
