// Carry the total along, so that a complete path needs no evaluation. It walks the same paths.
#include <coppice/kernels/quento/bounds.hpp>

namespace coppice::quento {
namespace {

template <Mode M>
using RunningTotal = Paths<Anything, M>;

}  // namespace

void add_running_total(Puzzle<Instance>& puzzle) {
    puzzle.strategy("running-total", "Carry the total along", detail::every_goal(),
                    choose_tree<RunningTotal>);
}

}  // namespace coppice::quento
