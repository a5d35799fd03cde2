// How many threads the system lets this process have. oneTBB aborts if one of its threads cannot
// start, so we have to know beforehand.
#pragma once

#include <cstddef>

namespace coppice::detail {

// Between 1 and `threads`, the caller's included. A number above all earlier ones is tried out,
// with threads that end at once; any other is answered from memory.
int thread_allowance(int threads, std::size_t (*stack_size)());

}  // namespace coppice::detail
