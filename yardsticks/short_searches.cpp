#include "short_searches.hpp"

#include <coppice/base/system.hpp>
#include <coppice/bench/run/description.hpp>
#include <coppice/bench/run/measurements.hpp>
#include <coppice/bench/suite/suite.hpp>

#include "workloads.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace coppice::yardsticks {
namespace {

using namespace bench;

constexpr int stream_length = 1000;
constexpr int timed_instances = 12;

// From small to large. Every size has many different instances.
struct Sizes {
    std::string kernel;
    Goal goal;
    std::string pattern;  // of the suite's `set`
    std::vector<std::pair<int, int>> values;
};

// clang-format off
const std::vector<Sizes> all_sizes = {
    {"magic-star", Goal::count, "points = {}, clues = {}",
     {{6, 5}, {6, 3}, {7, 5}, {7, 4}, {7, 3}, {8, 4}, {8, 3}, {9, 4}, {9, 3}, {10, 3}}},
    {"sign-matrix", Goal::count, "n = {}, range = {}",
     {{6, 2}, {7, 2}, {6, 3}, {6, 4}, {7, 4}, {7, 5}, {8, 5}, {9, 5}, {9, 7}}},
    {"quento", Goal::count, "rows = {0}, columns = {0}, numbers = {1}",
     {{3, 3}, {4, 3}, {4, 4}, {5, 4}, {5, 5}, {5, 6}, {6, 6}, {6, 7}, {6, 8}, {7, 9}}},
    {"princesses", Goal::count, "rows = {0}, columns = {0}, size = {1}",
     {{4, 3}, {4, 4}, {4, 5}, {5, 5}, {5, 7}, {6, 7}, {6, 9}, {7, 10}, {7, 12}}},
    {"queens", Goal::count, "n = {}, placed = {}",
     {{9, 3}, {10, 3}, {11, 3}, {12, 3}, {13, 3}, {14, 3}, {15, 3}, {16, 3}}},
    {"clique", Goal::best, "vertices = {}, density = 0.{}",
     {{12, 5}, {20, 5}, {30, 5}, {45, 5}, {60, 5}, {80, 5}, {110, 5}, {150, 5}}}};
// clang-format on

// One strategy at one size.
class Trial {
public:
    Trial(const Sizes& sizes, const std::string& strategy, const std::string& set)
        : plan_(make_plan(
              read_suite(
                  built_in_kernels(),
                  {fmt::format("[[case]]\nkernel = '{}'\ngoal = '{}'\nset = {{{}}}\n"
                               "strategies = '{}'\nengines = 'sequential'\ninstances = {}",
                               sizes.kernel, name_of(sizes.goal), set, strategy, timed_instances)}),
              {}, 1)),
          source_(plan_.suite.cases.front()),
          method_(plan_.methods.front().front()),
          strategy_(strategy_of(*source_.kernel, method_, source_.goal)) {}

    // The geometric mean over the timed instances.
    double rough_seconds() const {
        const std::vector<Instance> instances = make_instances(timed_instances);
        times_in(instances);
        double logs = 0;
        for (const double seconds : times_in(instances)) logs += std::log(seconds);
        return std::exp(logs / timed_instances);
    }

    // Of the recorded time over the true one. The machine's speed drifts, so each measurement is
    // paired with a stream just before it, of which only the last few milliseconds matter.
    std::vector<double> ratios() const {
        // The workers inherit this. Two virtual cores may differ by half for seconds on end.
        const CorePin one_core([] { return true; });
        const std::vector<Instance> instances = make_instances(stream_length);
        ProcessExecutor workers({});
        Measurer measurer(plan_, workers);
        const double seconds = rough_seconds();
        std::vector<double> ratios;
        std::size_t next = timed_instances;
        for (const PlannedInstance& planned : plan_.instances) {
            std::vector<double> truths;
            for (int lap = 0; lap < 3; ++lap) {
                const int before =
                    std::max(stream_length / timed_instances / 3,
                             static_cast<int>(std::min(0.01 / seconds, stream_length - 1.0)));
                for (int i = 0; i < before; ++i) {
                    next = (next + 1) % stream_length;
                    if (next != planned.ordinal) time_of(instances[next]);
                }
                truths.push_back(time_of(instances[planned.ordinal]));
            }
            std::ranges::sort(truths);
            const Measurement recorded =
                measurer
                    .time(planned, method_, make_instance(source_, planned, ""), source_.settings,
                          1)
                    .front();
            ratios.push_back(recorded.seconds.value() / truths[1]);
        }
        return ratios;
    }

private:
    std::vector<Instance> make_instances(int count) const {
        std::vector<Instance> instances;
        instances.reserve(count);
        for (int index = 0; index < count; ++index) {
            instances.push_back(
                generate(*source_.family, source_.points.front(), source_.settings.seed, index));
        }
        return instances;
    }

    double time_of(const Instance& instance) const {
        const auto start = std::chrono::steady_clock::now();
        solve({*source_.kernel, instance, source_.goal}, strategy_, options_);
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

    std::vector<double> times_in(const std::vector<Instance>& instances) const {
        std::vector<double> times;
        times.reserve(instances.size());
        for (const Instance& instance : instances) times.push_back(time_of(instance));
        return times;
    }

    const bench::Plan plan_;
    const Case& source_;
    const Method& method_;
    const Strategy strategy_;
    const Options options_{.engine = Engine::sequential};
};

// The first size in each tenfold band, from 2 µs to 2 ms.
void add_lines(const Sizes& sizes, const std::string& strategy, std::vector<Line>& lines) {
    std::set<int> bands;
    for (const auto& [first, second] : sizes.values) {
        const std::string set = fmt::format(fmt::runtime(sizes.pattern), first, second);
        const Trial trial(sizes, strategy, set);
        const double seconds = trial.rough_seconds();
        const auto band = static_cast<int>(std::floor(std::log10(seconds / 2e-6)));
        if (band > 2) return;
        if (band < 0 || !bands.insert(band).second) continue;
        const Figure figure = mean_ratio(trial.ratios());
        lines.push_back(
            {"Recorded time over that in a stream",
             fmt::format("{} {}, {}: {:.0f} µs", sizes.kernel, strategy, set, seconds * 1e6),
             {Target::Kind::within, 0.1},
             [figure] { return figure; }});
        fmt::print(stderr, "{:.3f}  {}\n", figure.value, lines.back().tree);
        if (band == 2) return;
    }
}

}  // namespace

std::vector<Line> short_searches() {
    std::vector<Line> lines;
    for (const Sizes& sizes : all_sizes) {
        for (const Strategy& strategy : find_kernel(built_in_kernels(), sizes.kernel).strategies) {
            if (strategy.offers(sizes.goal)) add_lines(sizes, strategy.name, lines);
        }
    }
    return lines;
}

}  // namespace coppice::yardsticks
