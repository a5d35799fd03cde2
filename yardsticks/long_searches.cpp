#include "long_searches.hpp"

#include <coppice/bench/suite/built_in.hpp>
#include <coppice/bench/suite/suite.hpp>
#include <coppice/generators/built_in.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

namespace coppice::yardsticks {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

std::optional<double> early_forecast(const Workload& tree) {
    const auto start = std::chrono::steady_clock::now();
    const Result whole = tree.run({.engine = Engine::sequential, .time_limit = 3s});
    const auto time = std::chrono::steady_clock::now() - start;
    if (whole.status != Status::complete || time < 200ms) return std::nullopt;

    std::stop_source stop;
    double ratio = 0;
    const auto judge = [&](const SearchProgress& progress) {
        stop.request_stop();
        if (!progress.forecast) return;
        ratio = progress.forecast->seconds_left / (Seconds(time).count() - progress.seconds);
    };
    tree.run({.engine = Engine::sequential,
              .stop = stop.get_token(),
              .on_progress = judge,
              .progress_every = time / 20,
              .forecast = true});
    fmt::print(stderr, "{}: {:.2f} s, forecast over truth {:.2f}\n", tree.name,
               Seconds(time).count(), ratio);
    return ratio;
}

}  // namespace

Result run_with_checkpoints(const Workload& tree, Options options) {
    options.checkpoint =
        std::filesystem::temp_directory_path() / fmt::format("yardsticks-{}.checkpoint", getpid());
    options.checkpoint_key = tree.name;
    options.checkpoint_every = 250ms;
    const Result result = tree.run(options);
    std::filesystem::remove(options.checkpoint);
    return result;
}

std::vector<double> early_forecasts() {
    Registry registry;
    add_built_in_puzzles(registry);
    std::vector<double> ratios;
    for (const auto& named : bench::built_in_suites()) {
        for (const bench::Case& source : bench::read_suite(registry, {named.text}).cases) {
            if (source.goal != Goal::count) continue;
            const detail::Recipe recipe = source.recipe(source.instance_count() - 1);
            const detail::Instance instance =
                generate(*recipe.family, recipe.settings, recipe.seed, recipe.index);
            for (const std::string& strategy : source.strategies) {
                const std::optional<double> ratio =
                    early_forecast(from_kernel(source.name + ' ' + strategy, source.kernel->name,
                                               strategy, instance, Goal::count));
                if (ratio) ratios.push_back(*ratio);
            }
        }
    }
    return ratios;
}

}  // namespace coppice::yardsticks
