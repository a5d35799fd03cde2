// The kinds that draw measured times: cactus, scatter, growth and speedup.
#include <coppice/results/plots/kinds.hpp>
#include <coppice/results/tables/case_section.hpp>
#include <coppice/results/tables/sentences.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace coppice::results {
namespace {

// By instance, over every point of the case.
std::map<std::string, Timing> timings_of(const Study& study, const Method& method) {
    std::map<std::string, Timing> timings;
    for (const Point& point : study.points) {
        if (const Series* series = series_at(point, method)) {
            for (const auto& [instance, cell] : series->cells) timings[instance] = cell.overall;
        }
    }
    return timings;
}

// An interval from two or three values can be so wide that the curves would be squeezed flat, so
// one counts only as far as a factor from its point. The rest of it runs off the panel.
std::vector<double> heights_of(const std::vector<Curve>& curves, double factor) {
    std::vector<double> heights;
    for (const Curve& curve : curves) {
        for (const auto& point : curve.points) heights.push_back(point[1]);
        for (const auto& range : curve.ranges) {
            const double centre = std::sqrt(range[1] * range[2]);
            heights.push_back(std::max(range[1], centre / factor));
            heights.push_back(std::min(range[2], centre * factor));
        }
    }
    return heights;
}

Values staircase(std::vector<double> times, const Scale& x) {
    std::ranges::sort(times);
    const std::size_t stride = times.size() / 400 + 1;
    Values corners{{x.low / 1.01, 0}};  // off the panel, where it gets no marker
    for (std::size_t i = 0; i < times.size(); ++i) {
        if (i % stride != 0 && i + 1 != times.size()) continue;
        corners.push_back({times[i], corners.back()[1]});
        corners.push_back({times[i], static_cast<double>(i + 1)});
    }
    corners.push_back({x.high * 1.01, corners.back()[1]});
    return corners;
}

// The other swept parameters, as "a=1, b=2".
std::string others_at(const Point& point, const Case& spec, const std::string& name) {
    std::vector<std::string> others;
    for (const auto& [other, value] : point.parameters) {
        if (other == name || std::ranges::count(spec.swept, other) == 0) continue;
        others.push_back(fmt::format("{}={}", other, value));
    }
    return fmt::to_string(fmt::join(others, ", "));
}

// The points at which the others are as `held`, each with its value of this parameter.
std::vector<std::pair<double, const Point*>> sweep_of(const Study& study, const std::string& name,
                                                      const std::string& held) {
    std::vector<std::pair<double, const Point*>> sweep;
    for (const Point& point : study.points) {
        const auto value = point.parameters.find(name);
        if (value == point.parameters.end() || others_at(point, study.spec, name) != held) continue;
        if (const auto number = number_in(value->second)) sweep.emplace_back(*number, &point);
    }
    std::ranges::sort(sweep);
    return sweep;
}

void add_point(Curve& curve, double x, double y, const std::optional<Interval>& range,
               bool is_bound) {
    curve.points.push_back({x, y});
    if (range) curve.ranges.push_back({x, range->low, range->high});
    if (is_bound) curve.bounds.push_back({x, y});
}

// One curve for each engine of the contest's strategy.
void add_speedup_curves(std::vector<Curve>& curves, const Contest& contest, Style style,
                        bool name_strategy) {
    std::string last;
    for (const Comparison& comparison : contest.comparisons) {
        if (!comparison.speedup) continue;
        const Method& method = comparison.candidate->method;
        const std::string engine = describe_engine(method);
        if (engine != last) {
            style.dashes = static_cast<int>(std::ranges::count_if(curves, [&](const Curve& other) {
                return other.style.colour == style.colour && other.style.marker == style.marker;
            }));
            curves.push_back({name_strategy ? method.strategy + ", " + engine : engine, style});
            if (workers_of(method) > workers_of(contest.baseline->method)) {
                add_point(curves.back(), workers_of(contest.baseline->method), 1, {}, false);
            }
        }
        last = engine;
        if (comparison.bound == Bound::at_most || comparison.bound == Bound::mixed) {
            curves.back().title += curves.back().title.ends_with("limits)") ? "" : " (hit limits)";
        }
        add_point(curves.back(), workers_of(method), *comparison.speedup, comparison.interval,
                  comparison.bound == Bound::at_least);
    }
}

}  // namespace

std::vector<Contender> contenders_of(const Subject& subject) {
    // An unfinished run may have reached only some methods at each point.
    Point all;
    for (const Point& point : subject.study.points) {
        for (const Series& series : point.series) {
            if (!series_at(all, series.method)) all.series.push_back({series.method});
        }
    }
    std::vector<Contender> contenders;
    if (subject.study.spec.strategies.size() > 1 && ladder_of(all).size() > 1) {
        for (const Series* series : ladder_of(all)) {
            const Method& method = series->method;
            contenders.push_back({method, describe(method), subject.style(method)});
        }
        return contenders;
    }
    for (const Series& series : all.series) {
        // Fewer workers of the same engine are the speedup plot's subject, and clutter here.
        const bool is_outdone = std::ranges::any_of(all.series, [&](const Series& other) {
            return describe_engine(other.method) == describe_engine(series.method) &&
                   workers_of(other.method) > workers_of(series.method);
        });
        if (is_outdone && !contenders.empty()) continue;
        Style style = subject.style(series.method);
        style.dashes = static_cast<int>(contenders.size());
        contenders.push_back({series.method, describe(series.method), style});
    }
    return contenders;
}

const Series* series_at(const Point& point, const Method& method) {
    const auto found = std::ranges::find(point.series, method, &Series::method);
    return found == point.series.end() ? nullptr : &*found;
}

Figures cactus_figures(const Subject& subject) {
    const std::vector<Contender> contenders = contenders_of(subject);
    std::vector<std::vector<double>> solved(contenders.size());
    std::vector<double> all;
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        for (const auto& [instance, timing] : timings_of(subject.study, contenders[i].method)) {
            if (!timing.seconds) continue;
            all.push_back(*timing.seconds);
            if (timing.outcome == Outcome::solved) solved[i].push_back(*timing.seconds);
        }
    }
    double instances = 0;
    for (const Point& point : subject.study.points)
        instances += static_cast<double>(point.instances);

    Chart chart{subject.title("instances solved within a given time"),
                log_scale("time for one search", all, spell_seconds),
                scale_from_zero(fmt::format("instances solved, of {}", instances), instances,
                                spell_number, 1)};
    chart.shape = Shape::staircases;
    chart.y.low = -0.04 * instances;  // so that "none solved" does not hide on the axis
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        chart.curves.push_back(
            {contenders[i].name, contenders[i].style, staircase(solved[i], chart.x)});
    }
    return {draw(chart,
                 "Further left and higher is better. A curve that ends below the top left "
                 "instances unsolved.")};
}

Figures scatter_figures(const Subject& subject) {
    std::vector<Contender> contenders = contenders_of(subject);
    if (contenders.size() < 2) return {};
    std::stable_partition(contenders.begin(), contenders.end(), [&](const Contender& contender) {
        return contender.method.strategy == subject.study.spec.baseline;
    });
    const auto baseline = timings_of(subject.study, contenders[0].method);
    std::vector<double> times;
    bool any_stopped = false;
    for (const Contender& contender : contenders) {
        for (const auto& [instance, timing] : timings_of(subject.study, contender.method)) {
            if (timing.seconds) times.push_back(*timing.seconds);
            any_stopped |= timing.outcome == Outcome::stopped;
        }
    }
    Scale scale = log_scale("time of " + contenders[0].name, times, spell_seconds);
    const double edge = scale.high * std::pow(scale.high / scale.low, 0.14);
    if (any_stopped) {
        scale.ticks.push_back({edge, "limit"});
        scale.high = edge * std::pow(edge / scale.low, 0.025);
    }
    Chart chart{subject.title("each instance against the baseline"), scale, scale};
    chart.y.label = "time of the other";
    chart.shape = Shape::square_of_points;
    chart.curves.push_back({"equal times", {}, {{scale.low, scale.low}, {scale.high, scale.high}}});
    const auto position = [&](const Timing& timing) {
        return timing.outcome == Outcome::stopped ? std::optional(edge) : timing.seconds;
    };
    for (std::size_t i = 1; i < contenders.size(); ++i) {
        Curve curve{contenders[i].name, contenders[i].style};
        // Points have no dashes to tell the engines of one strategy apart by.
        if (curve.style.dashes > 1) curve.style.marker = marker_after(curve.style.marker, i - 1);
        for (const auto& [instance, timing] : timings_of(subject.study, contenders[i].method)) {
            const auto other = baseline.find(instance);
            if (other == baseline.end() || !position(other->second) || !position(timing)) continue;
            curve.points.push_back({*position(other->second), *position(timing)});
        }
        chart.curves.push_back(std::move(curve));
    }
    return {draw(chart,
                 "One point an instance. Below the diagonal is faster than the baseline; a "
                 "search that was stopped lies on the edge.")};
}

Figures growth_figures(const Subject& subject) {
    Figures figures;
    const Study& study = subject.study;
    for (const std::string& name : study.spec.swept) {
        const std::string held = others_at(showcase_of(study), study.spec, name);
        const auto sweep = sweep_of(study, name, held);
        if (sweep.size() < 2) continue;
        std::vector<Curve> curves;
        std::vector<double> sizes(sweep.size());
        std::ranges::transform(sweep, sizes.begin(), [](const auto& step) { return step.first; });
        for (const Contender& contender : contenders_of(subject)) {
            Curve& curve = curves.emplace_back(Curve{contender.name, contender.style});
            for (const auto& [size, point] : sweep) {
                const Series* series = series_at(*point, contender.method);
                const Summary summary = series ? summarise(*series) : Summary();
                if (const auto seconds = summary.seconds.value()) {
                    add_point(curve, size, *seconds, summary.seconds.interval(),
                              summary.stopped > 0);
                }
            }
        }
        const Chart chart{subject.title("time against " + name, held), scale_through(name, sizes),
                          log_scale("time for one search", heights_of(curves, 4), spell_seconds),
                          curves};
        figures.push_back(draw(chart,
                               "Geometric means with 95% intervals. An arrow marks a lower "
                               "bound: some searches were stopped."));
        if (study.spec.swept.size() > 1) figures.back().variant = name;
    }
    return figures;
}

Figures speedup_figures(const Subject& subject) {
    const Study& study = subject.study;
    const Point& point = showcase_of(study);
    std::vector<Curve> curves;
    int base_workers = 0;
    for (const Contest& contest : parallel_highlights(study)) {
        const Method& base = contest.baseline->method;
        if (contest.point != &point) continue;
        if (base_workers == 0) base_workers = workers_of(base);
        if (workers_of(base) != base_workers) continue;  // it would need an ideal line of its own
        add_speedup_curves(curves, contest, subject.style(base), study.spec.strategies.size() > 1);
    }
    if (curves.empty()) return {};

    std::vector<double> workers{static_cast<double>(base_workers)};
    for (const Curve& curve : curves) {
        for (const auto& at : curve.points) workers.push_back(at[0]);
    }
    const double most = std::ranges::max(workers);
    std::ranges::stable_sort(curves, std::greater(),
                             [](const Curve& c) { return c.points.back()[1]; });
    curves.insert(curves.begin(), {"ideal", {}, {{workers[0], 1}, {most, most / workers[0]}}});

    Chart chart{subject.title("parallel speedup", point.label),
                scale_through("workers (threads × ranks)", workers)};
    const std::vector<double> heights = heights_of(curves, 1.5);
    chart.y = chart.x.logarithmic
                  ? log_scale("speedup", heights, spell_ratio)
                  : scale_from_zero("speedup", std::ranges::max(heights), spell_ratio);
    chart.curves = std::move(curves);
    return {draw(chart,
                 "Each strategy against its own sequential search, or else its fewest "
                 "workers, with 95% intervals. An arrow marks a lower bound.")};
}

}  // namespace coppice::results
