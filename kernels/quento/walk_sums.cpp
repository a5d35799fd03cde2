// Precompute the exact set of sums that k more steps can add, over walks that do not turn straight
// back through the operator they came by. Every path is such a walk, so its sum is in the set.
#include <coppice/kernels/quento/sum_table.hpp>

namespace coppice::quento {
namespace {

template <Mode M>
using WalkSums = Paths<Sums<Memory::last_operator>, M>;

}  // namespace

void add_walk_sums(Puzzle<Instance>& puzzle) {
    puzzle.strategy("walk-sums", "Precompute the exact sums of walks that do not turn back",
                    detail::every_goal(), choose_tree<WalkSums>);
}

}  // namespace coppice::quento
