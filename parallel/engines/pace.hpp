// How long a worker walks between two checks of the limits and the other workers.
#pragma once

#include <coppice/parallel/core/task.hpp>

#include <chrono>

namespace coppice::detail {

using Clock = std::chrono::steady_clock;

// Users have nothing to tune. Tests shrink these, so that small trees are shared out too.
struct Tuning {
    Clock::duration slice = std::chrono::microseconds(20);
    Fuel largest_slice = 2048;
    Clock::duration alone = std::chrono::microseconds(100);  // before any other thread is woken
    int slices_per_turn = 16;  // for `first`: after a turn, a worker moves to the leftmost task
    bool is_eager = false;     // takes vectors and shortcuts at once, whether or not they pay
    bool is_portable = false;  // as if the processor had no vector instructions
};

// A node can take 2 ns or 2 ms, so each slice is sized by how long the last one took.
inline Fuel next_slice(Fuel last, Clock::duration took, const Tuning& tuning, Fuel stride = 1) {
    if (2 * took < tuning.slice) return std::min(2 * last, stride * tuning.largest_slice);
    if (took > 2 * tuning.slice) return std::max<Fuel>(1, last * tuning.slice / took);
    return last;
}

}  // namespace coppice::detail
