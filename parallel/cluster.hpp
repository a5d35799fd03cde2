// The processes that share one search. The target coppice::mpi implements this.
#pragma once

#include <coppice/parallel/core/search.hpp>
#include <coppice/parallel/options.hpp>

#include <string>

namespace coppice {
namespace detail {
class Observer;
Totals run_on_cluster(Search& search, const Options& options, Observer* observer);
}  // namespace detail

class Cluster {
public:
    virtual ~Cluster() = default;

    virtual int rank() const = 0;
    virtual int ranks() const = 0;

    // Every rank calls this, and every rank gets the bytes that rank 0 passed.
    virtual std::string broadcast(std::string bytes) = 0;

private:
    friend detail::Totals detail::run_on_cluster(detail::Search&, const Options&,
                                                 detail::Observer*);

    // Every rank calls this with the same problem, and every rank gets the whole result.
    virtual detail::Totals run(detail::Search& search, const Options& options,
                               detail::Observer* observer) = 0;
};

}  // namespace coppice
