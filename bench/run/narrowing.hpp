// Cuts a suite down to what a run's options can measure. These throw UserError if too little is
// left.
#pragma once

#include <coppice/bench/worker/builds.hpp>

namespace coppice::bench {

// Gives each case its rivals, and keeps the strategies that one of them has too. The result says
// what was left out.
std::vector<results::OtherBuild> narrow_to_race(Suite& suite, const BuildFiles& builds);

// Keeps the searches whose instructions repeat. Threads wait for each other by spinning, and the
// vector walker is switched on and off by the clock.
void narrow_to_countable(Suite& suite);

}  // namespace coppice::bench
