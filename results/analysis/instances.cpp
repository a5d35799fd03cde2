#include <coppice/results/analysis/instances.hpp>
#include <coppice/results/analysis/quality.hpp>

#include <algorithm>

namespace coppice::results {
namespace {

using Cost = std::function<std::optional<double>(const InstanceEntry&)>;

void mark_least(InstanceRow& row, bool InstanceEntry::*mark, const Cost& cost) {
    std::optional<double> least;
    for (const InstanceEntry& entry : row.entries) {
        const std::optional<double> own = entry.cell ? cost(entry) : std::nullopt;
        if (own && (!least || own < least)) least = own;
    }
    for (InstanceEntry& entry : row.entries)
        entry.*mark = least && entry.cell && cost(entry) == least;
}

void mark_best(InstanceRow& row, const Metric& chosen) {
    const auto when_solved = [](const Metric& metric) -> Cost {
        return [&metric](const InstanceEntry& entry) {
            const Sample& sample = entry.cell->overall;
            return sample.outcome == Outcome::solved ? sample.values[metric] : std::nullopt;
        };
    };
    mark_least(row, &InstanceEntry::is_fastest, when_solved(chosen));
    mark_least(row, &InstanceEntry::has_fewest_nodes, when_solved(nodes_metric));
    mark_least(row, &InstanceEntry::has_best_objective, [&](const InstanceEntry& entry) {
        const std::optional<ObjectiveValue>& own = entry.cell->objective;
        return own ? std::optional(gap_between(*own, *row.facts->best_known)) : std::nullopt;
    });
    mark_least(row, &InstanceEntry::is_soonest, [](const InstanceEntry& entry) {
        return entry.has_best_objective ? entry.cell->seconds_to_best() : std::nullopt;
    });
}

// "g9" before "g10".
auto reading_order(const InstanceRow& row) {
    std::vector<std::pair<std::size_t, std::string_view>> pieces;
    for (std::string_view rest = row.facts->label; !rest.empty();) {
        const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
        pieces.emplace_back(digits == 0 ? SIZE_MAX : digits,
                            rest.substr(0, std::max<std::size_t>(digits, 1)));
        rest.remove_prefix(pieces.back().second.size());
    }
    return std::pair(row.point, pieces);
}

}  // namespace

InstanceTable instance_table_of(const CaseResults& results, const Metric& metric) {
    InstanceTable table{&metric};
    for (const Point& point : results.points) {
        for (const Series& series : point.series) {
            if (series.is_ablated || std::ranges::count(table.methods, series.method) > 0) continue;
            table.methods.push_back(series.method);
        }
    }
    for (const Point& point : results.points) {
        std::map<std::string, std::vector<InstanceEntry>> entries;
        for (std::size_t column = 0; column < table.methods.size(); ++column) {
            const Series* series = point.find(table.methods[column]);
            if (!series) continue;
            for (const auto& [instance, cell] : series->cells) {
                entries.try_emplace(instance, table.methods.size()).first->second[column] = {&cell};
            }
        }
        for (auto& [instance, own] : entries) {
            mark_best(table.rows.emplace_back(InstanceRow{
                          instance, &point, &results.facts.at(instance), std::move(own)}),
                      metric);
        }
    }
    std::ranges::stable_sort(table.rows, {}, reading_order);
    return table;
}

std::vector<PassesRow> passes_of(const CaseResults& results) {
    const InstanceTable table = instance_table_of(results, nodes_metric);
    std::vector<PassesRow> searches;
    for (const InstanceRow& row : table.rows) {
        for (std::size_t i = 0; i < row.entries.size(); ++i) {
            const Cell* cell = row.entries[i].cell;
            if (cell == nullptr || cell->passes.empty()) continue;
            searches.push_back({row.instance, row.point, row.facts,
                                &row.point->find(table.methods[i])->method, cell});
        }
    }
    return searches;
}

}  // namespace coppice::results
