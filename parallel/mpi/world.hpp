// The processes that mpirun or srun started. Link coppice::mpi.
#pragma once

#include <coppice/parallel/cluster.hpp>

#include <memory>
#include <string>

namespace coppice {

namespace detail {
class Channel;
}

// Every rank makes one, and uses it from the thread that started MPI.
class MpiWorld final : public Cluster {
public:
    // Starts MPI, unless the host program has.
    MpiWorld();

    // Waits for the other ranks, and finalises MPI if it started it. A rank that is waiting for
    // this one in a search or a broadcast throws std::runtime_error instead of hanging.
    ~MpiWorld() override;

    int rank() const override;
    int ranks() const override;
    std::string broadcast(std::string bytes) override;

private:
    detail::Totals run(detail::Search& search, const Options& options,
                       detail::Observer* observer) override;

    std::unique_ptr<detail::Channel> channel_;
};

}  // namespace coppice
