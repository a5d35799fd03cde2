#include <coppice/base/system.hpp>
#include <coppice/bench/run/calibration.hpp>

#include <benchmark/benchmark.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>
#include <sstream>

namespace coppice::bench {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// A plain recursion over a fixed, ragged tree. It uses no engine, so that a slower engine cannot
// pass for a slower machine. Stored runs are compared by it, so the tree must never change.
[[gnu::noinline, gnu::aligned(64)]] std::uint64_t walk(std::uint64_t state, int levels) {
    std::uint64_t nodes = 1;
    const std::uint64_t children = levels == 0 ? 0 : 1 + (state >> 62);
    for (std::uint64_t child = 0; child < children; ++child) {
        nodes += walk(((state ^ (state >> 31)) + child) * 0x9e3779b97f4a7c15, levels - 1);
    }
    return nodes;
}

double median_walk_seconds() {
    std::array<double, 3> seconds{};
    for (double& taken : seconds) {
        const Clock::time_point start = Clock::now();
        std::uint64_t nodes = walk_calibration_tree();
        benchmark::DoNotOptimize(nodes);
        taken = Seconds(Clock::now() - start).count();
    }
    std::ranges::sort(seconds);
    return seconds[1];
}

double busy_ticks(std::istream& counters) {
    enum { user, nice, system, idle, iowait, irq, softirq, steal, count };
    std::array<double, count> ticks{};
    for (double& value : ticks) counters >> value;
    return ticks[user] + ticks[nice] + ticks[system] + ticks[irq] + ticks[softirq] + ticks[steal];
}

// Since boot, on the cores that this process may use, by all but it and its finished children.
double others_cpu_seconds() {
    cpu_set_t usable;
    CPU_ZERO(&usable);
    sched_getaffinity(0, sizeof usable, &usable);
    double ticks = 0;
    std::ifstream lines("/proc/stat");
    for (std::string line; std::getline(lines, line) && line.starts_with("cpu");) {
        if (line.starts_with("cpu ")) continue;
        std::istringstream counters(line.substr(3));
        if (int core = 0; counters >> core && CPU_ISSET(core, &usable))
            ticks += busy_ticks(counters);
    }
    rusage self{};
    rusage children{};
    getrusage(RUSAGE_SELF, &self);
    getrusage(RUSAGE_CHILDREN, &children);
    return ticks / static_cast<double>(sysconf(_SC_CLK_TCK)) - cpu_seconds_of(self) -
           cpu_seconds_of(children);
}

}  // namespace

std::uint64_t walk_calibration_tree() {
    std::uint64_t root = ~std::uint64_t{0};
    benchmark::DoNotOptimize(root);
    return walk(root, 14);
}

Calibrator::Calibrator(int shard, std::optional<int> sitting)
    : shard_(shard),
      sitting_(sitting),
      last_(Clock::now()),
      others_cpu_seconds_(others_cpu_seconds()) {}

bool Calibrator::is_due() const { return Clock::now() - last_ >= 1s; }

results::Calibration Calibrator::measure() {
    results::Calibration calibration{
        .shard = shard_,
        .unix_time = Seconds(std::chrono::system_clock::now().time_since_epoch()).count(),
        .seconds = median_walk_seconds(),
        .sitting = sitting_};
    const Seconds interval = Clock::now() - last_;
    const double others = others_cpu_seconds();
    // Linux counts in ticks of 10 ms, which would swamp a shorter interval.
    if (interval >= 500ms) {
        calibration.other_load = std::max(0.0, others - others_cpu_seconds_) / interval.count();
    }
    last_ = Clock::now();
    others_cpu_seconds_ = others;
    return calibration;
}

}  // namespace coppice::bench
