#include <coppice/results/disputes.hpp>
#include <coppice/results/statistics/study.hpp>
#include <coppice/results/tables/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <tuple>

namespace coppice::results {
namespace {

using Records = std::vector<const Record*>;

Timing timing_of(const Record& record) {
    constexpr double shortest = 1e-12;
    Timing timing{.outcome = outcome_of(record.status)};
    if (timing.outcome == Outcome::failed) return timing;
    if (record.seconds >= shortest) timing.seconds = record.seconds;
    if (record.nodes > 0U) timing.nodes = static_cast<double>(*record.nodes);
    return timing;
}

Timing overall_timing(const std::map<int, Timing>& rounds) {
    Timing overall;
    std::vector<double> seconds;
    std::vector<double> nodes;
    for (const auto& [round, timing] : rounds) {
        overall.outcome = std::max(overall.outcome, timing.outcome);
        if (timing.seconds) seconds.push_back(*timing.seconds);
        if (timing.nodes) nodes.push_back(*timing.nodes);
    }
    if (overall.outcome == Outcome::failed) return overall;
    if (!seconds.empty()) overall.seconds = median(seconds);
    if (!nodes.empty()) overall.nodes = median(nodes);
    return overall;
}

// In parallel, what a search that can end early enters depends on who gets where first.
bool has_exact_nodes(const Record& record) {
    return record.status == Status::complete &&
           (!is_parallel(record.key.method) || record.goal == "count" || record.goal == "all");
}

auto place_of(const Method& method, const std::vector<std::string>& ladder) {
    static const std::vector<std::string> engines{"sequential", "steal", "cutoff", "static-split"};
    return std::tuple(std::ranges::find(ladder, method.strategy) - ladder.begin(),
                      std::ranges::find(engines, method.engine) - engines.begin(), method.engine,
                      method.depth, workers_of(method), method.ranks);
}

Point point_of(const Records& records, const Case& spec, const std::set<Method>& disqualified) {
    Point point{.parameters = records.front()->parameters};
    std::map<Method, Series> by_method;
    std::set<std::string_view> instances;
    for (const Record* record : records) {
        Cell& cell = by_method[record->key.method].cells[record->key.instance];
        cell.rounds[record->key.round] = timing_of(*record);
        if (has_exact_nodes(*record)) cell.exact_nodes = record->nodes;
        instances.insert(record->key.instance);
    }
    point.instances = instances.size();
    for (auto& [method, series] : by_method) {
        series.method = method;
        series.disqualified = disqualified.contains(method);
        for (auto& [name, cell] : series.cells) cell.overall = overall_timing(cell.rounds);
        point.series.push_back(std::move(series));
    }
    std::ranges::stable_sort(point.series, {}, [&](const Series& series) {
        return place_of(series.method, spec.strategies);
    });
    for (const std::string& name : spec.swept) {
        const auto found = point.parameters.find(name);
        if (found == point.parameters.end()) continue;
        point.label += fmt::format("{}{}={}", point.label.empty() ? "" : ", ", name, found->second);
    }
    return point;
}

// Numbers by value, so that n=9 comes before n=10.
auto sweep_order(const Point& point, const Case& spec) {
    std::vector<std::pair<std::optional<double>, std::string>> values;
    for (const auto& [name, value] : point.parameters) {
        if (std::ranges::count(spec.swept, name) > 0) values.emplace_back(number_in(value), value);
    }
    return values;
}

// Records that were filtered or joined by hand may hold more than run.json tells of.
void complete_spec(Case& spec, const Records& records) {
    const auto include = [](std::vector<std::string>& names, const std::string& name) {
        if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    };
    // A parameter that only follows a swept one, by its default, is not swept itself.
    const bool names_its_sweep = !spec.swept.empty();
    for (const Record* record : records) {
        include(spec.strategies, record->key.method.strategy);
        if (names_its_sweep) continue;
        const Parameters& first = records.front()->parameters;
        for (const auto& [name, value] : record->parameters) {
            if (!first.contains(name) || first.at(name) != value) include(spec.swept, name);
        }
    }
}

Study study_of(Case spec, const Records& records, std::set<Method> disqualified) {
    complete_spec(spec, records);
    std::map<Parameters, Records> by_point;
    for (const Record* record : records) {
        by_point[record->parameters].push_back(record);
        if (outcome_of(record->status) == Outcome::failed) disqualified.insert(record->key.method);
    }
    Study study{.spec = std::move(spec)};
    if (!records.empty()) study.family = records.front()->family;
    for (const auto& [parameters, of_point] : by_point) {
        study.points.push_back(point_of(of_point, study.spec, disqualified));
    }
    std::ranges::stable_sort(study.points, {},
                             [&](const Point& point) { return sweep_order(point, study.spec); });
    return study;
}

std::optional<double> noise_of(const Series& series) {
    double squares = 0;
    double repeated = 0;
    for (const auto& [name, cell] : series.cells) {
        GeometricMean rounds;
        for (const auto& [round, timing] : cell.rounds) {
            if (timing.seconds) rounds.add(*timing.seconds);
        }
        squares += std::pow(rounds.standard_error(), 2);
        repeated += rounds.count() > 1;
    }
    return repeated == 0 ? std::nullopt : std::optional(std::sqrt(squares) / repeated);
}

}  // namespace

Outcome outcome_of(Status status) {
    if (status == Status::complete) return Outcome::solved;
    return status == Status::crash || status == Status::wrong_answer ? Outcome::failed
                                                                     : Outcome::stopped;
}

std::vector<Study> studies_of(const Run& run) {
    std::map<std::string, Records> by_case;
    for (const Record& record : run.records) by_case[record.key.case_name].push_back(&record);

    std::map<std::string, std::set<Method>> doubted;
    for (const Dispute& dispute : disputes_in(run)) {
        std::set<Method>& methods = doubted[dispute.record->key.case_name];
        methods.insert(dispute.record->key.method);
        if (!dispute.is_settled) methods.insert(dispute.witness->key.method);
    }

    std::vector<Study> studies;
    for (const Case& spec : run.manifest.cases) {
        studies.push_back(study_of(spec, by_case[spec.name], doubted[spec.name]));
        by_case.erase(spec.name);
    }
    for (const auto& [name, records] : by_case) {
        const Record& first = *records.front();
        studies.push_back(study_of({.name = name, .kernel = first.kernel, .goal = first.goal},
                                   records, doubted[name]));
    }
    return studies;
}

Summary summarise(const Series& series) {
    Summary summary{.noise = noise_of(series)};
    const auto add = [&](const Timing& timing) {
        if (timing.seconds) summary.seconds.add(*timing.seconds);
        if (timing.nodes) summary.nodes.add(*timing.nodes);
        if (timing.seconds && timing.nodes) {
            summary.seconds_per_node.add(*timing.seconds / *timing.nodes);
        }
    };
    for (const auto& [name, cell] : series.cells) {
        summary.solved += cell.overall.outcome == Outcome::solved;
        summary.stopped += cell.overall.outcome == Outcome::stopped;
        summary.failed += cell.overall.outcome == Outcome::failed;
        if (series.cells.size() > 1 || cell.overall.outcome == Outcome::failed) {
            add(cell.overall);
        } else {
            for (const auto& [round, timing] : cell.rounds) add(timing);
        }
    }
    return summary;
}

bool is_program(const Method& method) { return method.engine == "program"; }

bool is_parallel(const Method& method) {
    return method.engine != "sequential" && !is_program(method);
}

int workers_of(const Method& method) {
    const std::int64_t workers =
        std::int64_t{method.threads.value_or(1)} * method.ranks.value_or(1);
    return static_cast<int>(std::clamp<std::int64_t>(workers, 1, 1'000'000'000));
}

std::string describe_engine(const Method& method) {
    return method.depth ? fmt::format("{} depth {}", method.engine, *method.depth) : method.engine;
}

std::string describe_setting(const Method& method) {
    if (!is_parallel(method)) return method.engine;
    return fmt::format("{}, {}{}", describe_engine(method),
                       method.ranks ? counted(*method.ranks, "rank") + " × " : "",
                       counted(method.threads.value_or(1), "thread"));
}

std::optional<double> number_in(const std::string& text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool is_number = error == std::errc() && end == text.data() + text.size();
    return is_number && std::abs(value) < 1e100 ? std::optional(value) : std::nullopt;
}

}  // namespace coppice::results
