#include <coppice/results/analysis/conclusion.hpp>
#include <coppice/results/analysis/highlights.hpp>

#include <algorithm>

namespace coppice::results {
namespace {

const Point* representative_point(const CaseResults& results) {
    const auto has_solved = [](const Series& series) { return series.count(Outcome::solved) > 0; };
    return &*std::ranges::max_element(results.points, {}, [&](const Point& point) {
        return std::pair(std::ranges::any_of(point.series, has_solved), &point);
    });
}

void keep_first_engines(Groups& groups, const std::string& except_strategy) {
    for (Group& group : groups) {
        if (group.strategy() == except_strategy) continue;
        const std::string first = describe_engine(group.comparisons[0].candidate->method);
        std::erase_if(group.comparisons, [&](const Comparison& comparison) {
            return describe_engine(comparison.candidate->method) != first;
        });
    }
}

void choose_methods(Highlights& highlights, const CaseResults& results) {
    // An unfinished run may have reached only some methods at each point.
    Point all;
    for (const Point& point : results.points) {
        for (const Series& series : point.series) {
            if (!series.is_ablated && series.method.is_of_this_build() && !all.find(series.method))
                all.series.push_back({series.method});
        }
    }
    const Peers ladder = ladder_of(all);
    highlights.methods_are_engines = results.info.strategies.size() < 2 || ladder.size() < 2;
    if (!highlights.methods_are_engines) {
        for (const Series* series : ladder) highlights.methods.push_back(series->method);
        return;
    }
    for (const Series& series : all.series) {
        const bool is_outdone = std::ranges::any_of(all.series, [&](const Series& other) {
            return describe_engine(other.method) == describe_engine(series.method) &&
                   other.method.workers() > series.method.workers();
        });
        if (!is_outdone || highlights.methods.empty()) highlights.methods.push_back(series.method);
    }
}

void add_other_builds(Highlights& highlights) {
    std::vector<Method> methods;
    for (const Method& own : highlights.methods) {
        const auto add = [&](const Method& method) {
            const bool is_new = std::ranges::count(methods, method) == 0;
            if (is_new && method.without(build_setting) == own) methods.push_back(method);
        };
        for (const Group& group : highlights.builds) {
            add(group.baseline->method);
            for (const Comparison& one : group.comparisons) add(one.candidate->method);
        }
        add(own);
    }
    highlights.methods = std::move(methods);
}

}  // namespace

Highlights highlights_of(const CaseResults& results, const Metric& metric) {
    if (results.points.empty()) return {};
    Groups ladders = groups_along(for_overview(strategy_axis), results, metric);
    std::erase_if(ladders, [](const Group& group) {
        return std::ranges::count(ladder_of(*group.point), group.baseline) == 0;
    });
    const std::string best = best_strategy(ladders);
    Groups parallel = groups_along(for_overview(threads_axis), results, metric);
    if (!parallel.empty() && !best.empty()) {
        keep_first_engines(parallel, deciding_group(parallel, best).strategy());
    }
    Highlights highlights{representative_point(results), ladders, best, parallel};
    if (results.baseline_build)
        highlights.builds = groups_along(for_overview(build_axis), results, metric);
    choose_methods(highlights, results);
    add_other_builds(highlights);
    return highlights;
}

}  // namespace coppice::results
