#include <coppice/base/system.hpp>
#include <coppice/bench/worker/timing.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <span>

namespace coppice::bench {
namespace {

using Duration = std::chrono::duration<double>;

rusage usage_of(int who) {
    rusage usage{};
    getrusage(who, &usage);
    return usage;
}

class LapCollector final : public benchmark::BenchmarkReporter {
public:
    std::vector<Timed> laps;

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            laps.push_back({run.real_accumulated_time, run.counters.at("wall"),
                            run.counters.at("cpu"), run.counters.at("set-up"),
                            run.counters.at("preempted") > 0});
        }
    }
};

Timed typical_of(std::vector<Timed> laps) {
    Timed typical{.was_preempted = std::ranges::all_of(laps, &Timed::was_preempted),
                  .iterations = laps.size()};
    if (!typical.was_preempted) std::erase_if(laps, std::mem_fn(&Timed::was_preempted));
    std::ranges::sort(laps, {}, &Timed::seconds);
    const std::size_t quarter = (laps.size() + 1) / 4;
    const std::span middle = std::span(laps).subspan(quarter, laps.size() - 2 * quarter);
    for (const auto time :
         {&Timed::seconds, &Timed::wall_seconds, &Timed::cpu_seconds, &Timed::set_up_seconds}) {
        for (const Timed& lap : middle) typical.*time += lap.*time / std::ssize(middle);
    }
    return typical;
}

}  // namespace

// A reading of the CPU clock takes as long as a tiny search, so its cost is measured and taken off.
Timed time_call(const Work& work, const std::function<void()>& lead_in) {
    constexpr Duration longest_reading = std::chrono::microseconds(2);
    const double children = cpu_seconds_of(usage_of(RUSAGE_CHILDREN));
    const rusage before = usage_of(RUSAGE_THREAD);
    const Duration cpu_earlier = cpu_time(CLOCK_PROCESS_CPUTIME_ID);
    const Duration cpu_start = cpu_time(CLOCK_PROCESS_CPUTIME_ID);
    const auto lead_start = std::chrono::steady_clock::now();
    lead_in();
    const auto start = std::chrono::steady_clock::now();
    const double set_up = work();
    const Duration wall = std::chrono::steady_clock::now() - start;
    const Duration cpu_end = cpu_time(CLOCK_PROCESS_CPUTIME_ID);
    const rusage after = usage_of(RUSAGE_THREAD);

    const bool was_preempted = after.ru_nivcsw > before.ru_nivcsw;
    const bool has_slept = after.ru_nvcsw > before.ru_nvcsw;
    const Duration overhead = std::min(cpu_start - cpu_earlier, longest_reading) +
                              (was_preempted ? Duration() : Duration(start - lead_start));
    const Duration cpu =
        std::max<Duration>(cpu_end - cpu_start - overhead, std::chrono::nanoseconds(1));
    // With a core of its own, work that never sleeps takes no longer than its CPU time.
    const double seconds = (was_preempted && !has_slept ? std::min(wall, cpu) : wall).count();
    return {seconds, wall.count(),
            cpu.count() + cpu_seconds_of(usage_of(RUSAGE_CHILDREN)) - children,
            was_preempted ? set_up * seconds / wall.count() : set_up, was_preempted};
}

// Google Benchmark's own way to pause its clock costs a microsecond, hence the manual time.
Timed time_in_laps(int laps, const std::function<void()>& before,
                   const std::function<void()>& lead_in, const Work& work) {
    const auto lap = [&](benchmark::State& state) {
        for ([[maybe_unused]] auto iteration : state) {
            before();
            const Timed timed = time_call(work, lead_in);
            state.SetIterationTime(timed.seconds);
            state.counters = {{"wall", timed.wall_seconds},
                              {"cpu", timed.cpu_seconds},
                              {"set-up", timed.set_up_seconds},
                              {"preempted", timed.was_preempted ? 1 : 0}};
        }
    };
    benchmark::ClearRegisteredBenchmarks();
    benchmark::RegisterBenchmark("search", lap)->UseManualTime()->Iterations(1)->Repetitions(laps);
    LapCollector collector;
    benchmark::RunSpecifiedBenchmarks(&collector, "all");
    return typical_of(std::move(collector.laps));
}

}  // namespace coppice::bench
