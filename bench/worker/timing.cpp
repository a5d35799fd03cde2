#include <coppice/base/system.hpp>
#include <coppice/bench/worker/timing.hpp>

#include <benchmark/benchmark.h>

#include <optional>

namespace coppice::bench {
namespace {

class Collector final : public benchmark::BenchmarkReporter {
public:
    std::optional<Timed> timed;

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        const Run& run = runs.front();
        const auto iterations = static_cast<double>(run.iterations);
        const double cpu_seconds = run.cpu_accumulated_time + run.counters.at("children");
        timed = Timed{static_cast<std::uint64_t>(run.iterations),
                      run.real_accumulated_time / iterations, cpu_seconds / iterations};
    }
};

double cpu_seconds_of_children() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return cpu_seconds_of(usage);
}

auto* register_alone(const std::function<void()>& work) {
    benchmark::ClearRegisteredBenchmarks();
    const auto body = [&work](benchmark::State& state) {
        const double earlier = cpu_seconds_of_children();
        for ([[maybe_unused]] auto iteration : state) work();
        state.counters["children"] = cpu_seconds_of_children() - earlier;
    };
    return benchmark::RegisterBenchmark("search", body)
        ->UseRealTime()
        ->MeasureProcessCPUTime()
        ->Repetitions(1);
}

Timed run_registered() {
    Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector, "all");
    return collector.timed.value();
}

}  // namespace

Timed time_once(const std::function<void()>& work) {
    register_alone(work)->Iterations(1);
    return run_registered();
}

Timed time_repeatedly(const std::function<void()>& work, std::chrono::nanoseconds min_time) {
    register_alone(work)->MinTime(std::chrono::duration<double>(min_time).count());
    return run_registered();
}

}  // namespace coppice::bench
