#include <coppice/bench/google_benchmark.hpp>
#include <coppice/parallel/engines/threads.hpp>
#include <coppice/parallel/traits.hpp>
#include <coppice/results/model/status.hpp>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace coppice::detail {
namespace {

int threads_of(const Options& options) {
    return options.threads == 0 ? usable_cores() : options.threads;
}

std::string label(const std::string& name, const Options& options) {
    std::string text = fmt::format("{}/{}", name, name_of(options.engine));
    if (traits_of(options.engine).uses_depth) {
        text += fmt::format("/depth:{}", options.depth);
    }
    if (traits_of(options.engine).is_parallel) {
        text += fmt::format("/threads:{}", threads_of(options));
    }
    return options.simd ? text : text + "/simd:off";
}

void measure(benchmark::State& state, const std::function<Result(const Options&)>& search,
             const Options& options) {
    if (traits_of(options.engine).is_parallel) warm_threads(threads_of(options));
    Result result;
    double all_nodes = 0;
    while (state.KeepRunning()) {
        result = search(options);
        all_nodes += static_cast<double>(result.nodes);
        if (result.status != Status::complete) {
            const std::string_view status = name_of(results::record_status(result.status));
            state.SkipWithError(fmt::format("no time to report: {}", status).c_str());
        }
    }
    state.counters["nodes"] = benchmark::Counter(all_nodes, benchmark::Counter::kAvgIterations);
    state.counters["nodes_per_second"] = benchmark::Counter(all_nodes, benchmark::Counter::kIsRate);
    state.counters["solutions"] = static_cast<double>(result.solutions);
    state.counters["threads_used"] = result.threads_used;
}

}  // namespace

void register_searches(const std::string& name, const std::function<Result(const Options&)>& search,
                       std::vector<Options> variants) {
    if (variants.empty()) variants = {{.engine = Engine::sequential}, {.engine = Engine::steal}};
    for (const Options& options : variants) {
        const auto body = [search, options](benchmark::State& state) {
            measure(state, search, options);
        };
        benchmark::RegisterBenchmark(label(name, options).c_str(), body)
            ->UseRealTime()
            ->MeasureProcessCPUTime();
    }
}

}  // namespace coppice::detail
