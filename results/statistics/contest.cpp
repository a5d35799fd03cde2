#include <coppice/results/statistics/contest.hpp>

#include <algorithm>
#include <functional>
#include <tuple>

namespace coppice::results {
namespace {

// Methods that differ only along the axis, in the point's order.
using Field = std::vector<const Series*>;

// Those that have the same key, in order of first appearance.
std::vector<Field> grouped(const Field& all, const std::function<Method(Method)>& key_of) {
    std::vector<Field> fields;
    std::map<Method, std::size_t> places;
    for (const Series* series : all) {
        const auto [place, is_new] = places.try_emplace(key_of(series->method), fields.size());
        if (is_new) fields.emplace_back();
        fields[place->second].push_back(series);
    }
    return fields;
}

Field those(const Point& point, const std::function<bool(const Method&)>& wanted) {
    Field field;
    for (const Series& series : point.series) {
        if (wanted(series.method)) field.push_back(&series);
    }
    return field;
}

// Outside programs race in the plainest setting.
std::vector<Field> strategy_fields(const Point& point) {
    std::vector<Field> fields = grouped(those(point, std::not_fn(is_program)), [](Method method) {
        method.strategy.clear();
        return method;
    });
    std::stable_partition(fields.begin(), fields.end(),
                          [](const Field& f) { return !is_parallel(f[0]->method); });
    if (fields.empty()) fields.emplace_back();
    std::ranges::copy(those(point, is_program), std::back_inserter(fields.front()));
    return fields;
}

// A strategy's sequential search joins each of its fields, at the front.
std::vector<Field> parallel_fields(const Point& point,
                                   const std::function<Method(Method)>& key_of) {
    std::vector<Field> fields = grouped(those(point, is_parallel), key_of);
    for (Field& field : fields) {
        const Field sequential = those(point, [&](const Method& method) {
            return method.engine == "sequential" && method.strategy == field[0]->method.strategy;
        });
        field.insert(field.begin(), sequential.begin(), sequential.end());
    }
    return fields;
}

std::vector<Field> fields_of(const Point& point, Axis axis) {
    if (axis == Axis::strategy) return strategy_fields(point);
    if (axis == Axis::engine) {
        return parallel_fields(point, [](const Method& method) {
            return Method{.strategy = method.strategy, .threads = workers_of(method)};
        });
    }
    return parallel_fields(point, [](const Method& method) {
        return Method{.strategy = method.strategy, .engine = method.engine, .depth = method.depth};
    });
}

const Series* baseline_of(const Field& field, Axis axis, const Case& spec,
                          const std::optional<std::string>& asked) {
    const auto named = [&](const std::string& name) -> const Series* {
        const auto found = std::ranges::find(
            field, name, [&](const Series* series) { return name_along(axis, series->method); });
        return found == field.end() ? nullptr : *found;
    };
    const Series* textbook = axis == Axis::strategy ? named(spec.baseline) : nullptr;
    if (!asked && textbook) return textbook;
    if (!asked) {
        const auto timed = std::ranges::find_if(
            field, [](const Series* series) { return summarise(*series).seconds.count() > 0; });
        return timed == field.end() ? field.front() : *timed;
    }
    if (const Series* series = named(*asked)) return series;
    const bool is_one_thread = axis == Axis::threads && *asked == "1";
    return is_one_thread ? named("sequential") : *asked == "baseline" ? textbook : nullptr;
}

// Fields that share a baseline, as those with a sequential search do, make one contest.
void add_contests(std::vector<Contest>& contests, const Point& point, Axis axis, const Case& spec,
                  const std::optional<std::string>& asked) {
    std::map<const Series*, Field> rivals;  // pointers into one vector, so in the point's order
    for (const Field& field : fields_of(point, axis)) {
        const Series* baseline = baseline_of(field, axis, spec, asked);
        for (const Series* series : field) {
            if (baseline && series != baseline) rivals[baseline].push_back(series);
        }
    }
    for (auto& [baseline, field] : rivals) {
        Contest& contest = contests.emplace_back(Contest{&point, baseline});
        std::ranges::sort(field);
        for (const Series* series : field) {
            contest.comparisons.push_back(compare_series(*baseline, *series));
        }
    }
}

}  // namespace

std::string_view name_of(Axis axis) {
    if (axis == Axis::strategy) return "strategy";
    return axis == Axis::engine ? "engine" : "threads";
}

std::string name_along(Axis axis, const Method& method) {
    if (axis == Axis::strategy) return method.strategy;
    if (axis == Axis::engine || !is_parallel(method)) return method.engine;
    return std::to_string(method.threads.value_or(1));
}

std::vector<Contest> contests_of(const Study& study, Axis axis,
                                 const std::optional<std::string>& baseline) {
    std::vector<Contest> contests;
    for (const Point& point : study.points)
        add_contests(contests, point, axis, study.spec, baseline);
    std::vector<Comparison*> family;
    for (Contest& contest : contests) {
        for (Comparison& comparison : contest.comparisons) family.push_back(&comparison);
    }
    correct_together(family);
    return contests;
}

std::vector<const Series*> ladder_of(const Point& point) { return strategy_fields(point).front(); }

const Point& showcase_of(const Study& study) {
    const auto found = std::find_if(study.points.rbegin(), study.points.rend(), [](const Point& p) {
        return std::ranges::any_of(p.series,
                                   [](const Series& s) { return summarise(s).solved > 0; });
    });
    return found == study.points.rend() ? study.points.back() : *found;
}

const Comparison* leader_of(const Contest& contest) {
    const auto merit = [](const Comparison& comparison) {
        const Series& series = *comparison.candidate;
        const double share = static_cast<double>(summarise(series).solved) /
                             static_cast<double>(series.cells.size());
        return std::tuple(comparison.verdict == Verdict::faster, share, comparison.speedup);
    };
    const auto best = std::ranges::max_element(contest.comparisons, {}, merit);
    return best != contest.comparisons.end() && best->verdict == Verdict::faster ? &*best : nullptr;
}

std::vector<const Series*> close_rivals(const Contest& contest, const Comparison& leader) {
    // To be the fastest it must win every duel, which needs no further correction.
    std::vector<const Series*> rivals;
    for (const Comparison& other : contest.comparisons) {
        if (&other == &leader || other.candidate->disqualified || other.verdict == Verdict::slower)
            continue;
        if (summarise(*other.candidate).solved == 0 && other.verdict != Verdict::faster) continue;
        if (compare_series(*other.candidate, *leader.candidate).verdict != Verdict::faster) {
            rivals.push_back(other.candidate);
        }
    }
    return rivals;
}

std::optional<double> efficiency_of(const Comparison& comparison) {
    if (!comparison.speedup) return std::nullopt;
    return *comparison.speedup * workers_of(comparison.baseline->method) /
           workers_of(comparison.candidate->method);
}

}  // namespace coppice::results
