// Timing inside Google Benchmark.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace coppice::bench {

// Times are means over the iterations.
struct Timed {
    std::uint64_t iterations = 0;
    double seconds = 0;
    double cpu_seconds = 0;  // of all threads, and of the processes that they waited for
};

Timed time_once(const std::function<void()>& work);

// Google Benchmark picks how many iterations fill `min_time`.
Timed time_repeatedly(const std::function<void()>& work, std::chrono::nanoseconds min_time);

}  // namespace coppice::bench
