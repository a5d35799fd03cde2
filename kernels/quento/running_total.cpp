// Carry the total along, so that a complete path needs no evaluation. It walks the same paths.
#include <coppice/kernels/quento/paths.hpp>

namespace coppice::quento {
namespace {

struct Anything {
    explicit Anything(const Board& /*board*/) {}

    bool can_gain(int /*step*/, int /*more*/, int /*gap*/) const { return true; }
    int most_gain(int /*step*/, int /*more*/) const { return unbounded; }
};

template <Mode M>
using RunningTotal = Paths<Anything, M>;

}  // namespace

void add_running_total(Puzzle<Instance>& puzzle) {
    puzzle.strategy("running-total", "Carry the total along", detail::every_goal(),
                    choose_tree<RunningTotal>);
}

}  // namespace coppice::quento
