// The baseline, which is Korf's IDA*. A move takes one tile one step, so the sum of the tiles'
// distances from home never overestimates.
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/tiles/sliding.hpp>
#include <coppice/parallel/passes.hpp>

namespace coppice::tiles {

void add_manhattan(Puzzle<Instance>& puzzle) {
    puzzle.strategy<Deepening<Sliding<Manhattan>>>(
        "manhattan", "IDA* with the sum of the tiles' distances from home");
}

}  // namespace coppice::tiles
