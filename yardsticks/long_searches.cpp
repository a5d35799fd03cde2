#include "long_searches.hpp"

#include <coppice/bench/suite/built_in.hpp>
#include <coppice/bench/suite/suite.hpp>

#include "solvers.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

namespace coppice::yardsticks {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

// The reports come about twenty times in a search.
Coverage coverage_on(const Workload& tree, Seconds length) {
    std::vector<SearchProgress> reports;
    const auto start = std::chrono::steady_clock::now();
    tree.run({.on_progress = [&](const SearchProgress& progress) { reports.push_back(progress); },
              .progress_every = duration_cast<std::chrono::nanoseconds>(length / 20),
              .forecast = true});
    const Seconds took = std::chrono::steady_clock::now() - start;
    Coverage coverage{.reports = static_cast<int>(reports.size())};
    for (const SearchProgress& report : reports) {
        const double left = took.count() - report.seconds;
        const auto& forecast = report.forecast;
        if (!forecast) continue;
        ++coverage.forecasts;
        coverage.right +=
            forecast->least_seconds_left <= left && left <= forecast->most_seconds_left;
    }
    return coverage;
}

// The largest instance of each count in the built-in suites, by each of its strategies.
std::vector<Workload> counts_of_the_suites() {
    std::vector<Workload> trees;
    for (const auto& named : bench::built_in_suites()) {
        for (const bench::Case& source :
             bench::read_suite(built_in_kernels(), {named.text}).cases) {
            if (source.goal != Goal::count) continue;
            const detail::Recipe recipe = source.recipe(source.instance_count() - 1);
            const detail::Instance instance =
                generate(*recipe.family, recipe.settings, recipe.seed, recipe.index);
            for (const std::string& strategy : source.strategies) {
                trees.push_back(from_kernel(source.name + ' ' + strategy, source.kernel->name,
                                            strategy, instance, Goal::count));
            }
        }
    }
    return trees;
}

}  // namespace

Result run_with_checkpoints(const Workload& tree, Options options) {
    options.checkpoint =
        std::filesystem::temp_directory_path() / fmt::format("yardsticks-{}.checkpoint", getpid());
    options.checkpoint_key = tree.name;
    options.checkpoint_every = 250ms;
    Result result = tree.run(options);
    std::filesystem::remove(options.checkpoint);
    return result;
}

std::map<std::string, Coverage> forecast_coverage() {
    std::map<std::string, Coverage> all;
    for (const auto& [tree, length] : {std::pair(uts_sample("T3"), 0.2s),
                                       {uts_sample("T3L"), 5s},
                                       {dancing_links(6, 10).workload, 5s}}) {
        all[tree.name] = coverage_on(tree, length);
    }
    for (const Workload& tree : counts_of_the_suites()) {
        const auto start = std::chrono::steady_clock::now();
        const Result whole = tree.run({.time_limit = 1s});
        const Seconds length = std::chrono::steady_clock::now() - start;
        if (whole.status == Status::complete && length > 200ms)
            all[tree.name] = coverage_on(tree, length);
    }
    return all;
}

}  // namespace coppice::yardsticks
