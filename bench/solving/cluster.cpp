#include <coppice/base/error.hpp>
#include <coppice/bench/solving/cluster.hpp>

#ifdef COPPICE_HAS_MPI
#include <coppice/parallel/mpi/world.hpp>
#endif

namespace coppice::bench {

void require_mpi() {
#ifndef COPPICE_HAS_MPI
    throw UserError(
        "this build has no mpi engine; install MPI (on Debian: apt install libopenmpi-dev "
        "openmpi-bin) and configure again with -DCOPPICE_WITH_MPI=ON");
#endif
}

std::unique_ptr<Cluster> join_cluster() {
    require_mpi();
#ifdef COPPICE_HAS_MPI
    return std::make_unique<MpiWorld>();
#else
    return nullptr;
#endif
}

}  // namespace coppice::bench
