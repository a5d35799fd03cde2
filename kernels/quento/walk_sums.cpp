// Precompute the exact set of sums that k more steps can add, over walks that do not turn straight
// back through the operator they came by. Every path is such a walk, so its sum is in the set.
#include <coppice/kernels/quento/sum_table.hpp>

namespace coppice::quento {
namespace {

template <Mode M>
using WalkSums = Paths<Sums<Memory::last_operator>, M>;

}  // namespace

detail::Strategy walk_sums() {
    return make_strategy<WalkSums>("walk-sums",
                                   "Precompute the exact sums of walks that do not turn back");
}

}  // namespace coppice::quento
