// Precompute the least and the most that k more steps from each digit can add, over all walks. A
// walk may use a cell again, so every path is one, and lies between the two.
#include <coppice/kernels/quento/bounds.hpp>

namespace coppice::quento {
namespace {

template <Mode M>
using WalkBounds = Paths<Extremes, M>;

}  // namespace

void add_walk_bounds(Puzzle<Instance>& puzzle) {
    puzzle.strategy("walk-bounds", "Precompute the least and most that k more steps can add",
                    detail::every_goal(), choose_tree<WalkBounds>);
}

}  // namespace coppice::quento
