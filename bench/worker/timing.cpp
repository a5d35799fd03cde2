#include <coppice/bench/worker/timing.hpp>

#include <benchmark/benchmark.h>

#include <optional>
#include <stdexcept>

namespace coppice::bench {
namespace {

class Collector final : public benchmark::BenchmarkReporter {
public:
    std::optional<Timed> timed;

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        const Run& run = runs.front();
        const auto iterations = static_cast<double>(run.iterations);
        timed =
            Timed{static_cast<std::uint64_t>(run.iterations),
                  run.real_accumulated_time / iterations, run.cpu_accumulated_time / iterations};
    }
};

auto* register_alone(const std::function<void()>& work) {
    benchmark::ClearRegisteredBenchmarks();
    const auto body = [&work](benchmark::State& state) {
        for ([[maybe_unused]] auto iteration : state) work();
    };
    return benchmark::RegisterBenchmark("search", body)
        ->UseRealTime()
        ->MeasureProcessCPUTime()
        ->Repetitions(1);
}

Timed run_registered() {
    Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector, "all");
    if (!collector.timed) {
        throw std::runtime_error("Google Benchmark timed nothing; unset BENCHMARK_LIST_TESTS");
    }
    return *collector.timed;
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
