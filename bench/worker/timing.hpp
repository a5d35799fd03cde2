// Timing inside Google Benchmark.
#pragma once

#include <cstdint>
#include <functional>

namespace coppice::bench {

// Gives the seconds that it spent on its set-up.
using Work = std::function<double()>;

// Of one call.
struct Timed {
    double seconds = 0;  // as `wall_seconds`, less any time that it certainly waited for a core
    double wall_seconds = 0;
    double cpu_seconds = 0;  // of all threads, and of the processes that they waited for
    double set_up_seconds = 0;
    bool was_preempted = false;
    std::uint64_t iterations = 1;
};

// One call, without Google Benchmark, whose own start takes longer than a small search.
//
// The system calls that read the CPU clock slow the next microseconds by a tenth or more. So the
// `lead_in` comes between those and the work. It must be brief, and keep to this thread.
Timed time_call(
    const Work& work, const std::function<void()>& lead_in = [] {});

// Each lap calls `before` and `lead_in`, untimed, and then `work`. The result is the mean of the
// middle half of the laps. Those that were preempted count only if all were.
Timed time_in_laps(int laps, const std::function<void()>& before,
                   const std::function<void()>& lead_in, const Work& work);

}  // namespace coppice::bench
