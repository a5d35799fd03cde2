#include <coppice/base/error.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/results/analysis/cases.hpp>
#include <coppice/results/analysis/drift.hpp>
#include <coppice/results/analysis/facts.hpp>
#include <coppice/results/analysis/subsets.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>
#include <tuple>

namespace coppice::results {
namespace {

template <class By, class Owner>
std::map<By, Records> sorted_by(By Owner::*field, const Records& records) {
    std::map<By, Records> sorted;
    for (const Record* record : records) sorted[record->*field].push_back(record);
    return sorted;
}

// Numbers by value, so that n=9 comes before n=10.
auto order_of(const Settings& settings) {
    std::vector<std::pair<std::optional<double>, std::string>> values;
    for (const auto& [name, value] : settings) values.emplace_back(number_in(value), value);
    return values;
}

auto order_of(const Method& method, const std::vector<std::string>& ladder) {
    return std::tuple(std::ranges::find(ladder, method.strategy) - ladder.begin(),
                      order_of(method.options()), !method.allows_simd(), method.is_program(),
                      method.engine, method.number("depth"), method.workers(),
                      method.number("ranks"), !method.is_of_this_build());
}

// Equal instances are no further evidence about their family, so they share a unit.
std::map<std::string, Unit> units_of(const Records& records, const Run& run) {
    const std::map<std::string, Records> by_instance = sorted_by(&Record::instance, records);
    const int rounds = std::ranges::max(records, {}, &Record::round)->round;
    const bool rounds_fit = std::ssize(by_instance) * rounds <= std::numeric_limits<int>::max();
    std::map<std::string, Unit> units;
    std::map<std::size_t, Unit> next_by_text;
    for (const auto& [instance, own] : by_instance) {
        units[instance] = {instance};
        const auto hash = run.text_hashes.find(instance);
        if (hash == run.text_hashes.end() || !rounds_fit) continue;
        Unit& next = next_by_text.try_emplace(hash->second, Unit{instance}).first->second;
        units[instance] = next;
        next.earlier_rounds += rounds;
    }
    return units;
}

using Standings = std::map<Method, Standing>;

Standings standings_in(const Records& records) {
    Standings standings;
    for (const Record* record : records) {
        if (record->disputed) standings.emplace(record->method, Standing::disputed);
        if (outcome_of(record->status) == Outcome::failed)
            standings[record->method] = Standing::failed;
    }
    return standings;
}

Point point_of(const Records& records, const CaseInfo& info, const Run& run,
               const Standings& standings, double drift) {
    Point point{.parameters = records.front()->parameters};
    point.rounds = std::ranges::max(records, {}, &Record::round)->round;
    const std::map<std::string, Unit> units = units_of(records, run);
    for (const auto& [instance, unit] : units) {
        ++(unit.instance == instance ? point.instances : point.copies);
    }
    for (const auto& [method, of_method] : sorted_by(&Record::method, records)) {
        point.series.push_back(series_of(of_method, units));
        if (standings.contains(method)) point.series.back().standing = standings.at(method);
        point.series.back().drift = drift;
        point.series.back().is_superseded = !method.is_of_this_build() && !run.manifest.is_race();
    }
    std::ranges::stable_sort(point.series, {}, [&](const Series& series) {
        return order_of(series.method, info.strategies);
    });
    for (const Subsets& subsets : subsets_among(point.series)) {
        for (const auto& [on, series] : subsets.series) {
            point.series[series - point.series.data()].is_ablated = on != subsets.all();
        }
    }
    for (const std::string& name : info.swept) {
        const auto found = point.parameters.find(name);
        if (found == point.parameters.end()) continue;
        point.swept.insert(*found);
        point.label += fmt::format("{}{}={}", point.label.empty() ? "" : ", ", name, found->second);
    }
    return point;
}

// Records that were filtered or joined by hand may hold more than run.json tells of.
CaseInfo completed(CaseInfo info, const Records& records) {
    const auto include = [](std::vector<std::string>& names, const std::string& name) {
        if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    };
    // A parameter that only follows a swept one, by its default, is not swept itself.
    const bool names_its_sweep = !info.swept.empty();
    for (const Record* record : records) {
        include(info.strategies, record->method.strategy);
        if (names_its_sweep) continue;
        const Settings& first = records.front()->parameters;
        for (const auto& [name, value] : record->parameters) {
            if (!first.contains(name) || first.at(name) != value) include(info.swept, name);
        }
    }
    return info;
}

CaseResults case_of(const CaseInfo& info, const Records& records, const Run& run, double drift) {
    CaseResults results{completed(info, records)};
    const Standings standings = standings_in(records);
    if (run.manifest.is_race()) results.baseline_build = run.manifest.other_builds.front().name;
    results.facts = facts_of(records, info, run);
    if (!records.empty()) results.family = records.front()->family;
    for (const auto& [parameters, of_point] : sorted_by(&Record::parameters, records)) {
        results.points.push_back(point_of(of_point, results.info, run, standings, drift));
        results.instances += results.points.back().instances;
        results.copies += results.points.back().copies;
    }
    std::ranges::stable_sort(results.points, {}, [](const Point& p) { return order_of(p.swept); });
    return results;
}

}  // namespace

const Series* Point::find(const Method& method) const {
    const auto found = std::ranges::find(series, method, &Series::method);
    return found == series.end() ? nullptr : &*found;
}

void check_measured(const Metric& metric, const Run& run) {
    if (metric != instructions_metric || run.manifest.instruction_counter) return;
    throw UserError(
        "--metric: the run {} has no counts of instructions; make one with run --metric "
        "instructions",
        quote(run.manifest.name));
}

Cases cases_of(const Run& run, std::optional<double> drift) {
    if (!drift) drift = drift_between_sittings(run);
    std::map<std::string, Records> by_case;
    for (const Record& record : run.records) by_case[record.case_name].push_back(&record);

    const auto cases = std::make_shared<std::vector<CaseResults>>();
    for (const CaseInfo& info : run.manifest.cases) {
        cases->push_back(case_of(info, by_case[info.name], run, *drift));
        by_case.erase(info.name);
    }
    for (const auto& [name, records] : by_case) {
        const CaseInfo info{name, records.front()->kernel, records.front()->goal};
        cases->push_back(case_of(info, records, run, *drift));
    }
    return cases;
}

}  // namespace coppice::results
