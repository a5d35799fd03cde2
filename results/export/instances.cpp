#include <coppice/base/text.hpp>
#include <coppice/results/export/instances.hpp>
#include <coppice/results/export/sweep.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace coppice::results {
namespace {

using CellText = std::function<std::string(const Cell&, const InstanceRow&)>;

struct Quantity {
    std::string caption;
    CellText text;
    bool InstanceEntry::*is_best;
};

// The main table says why a value is missing.
std::string metric_text(const Cell& cell, const Metric& metric, NodeCounts counts, bool is_main) {
    const std::optional<double> value = cell.overall.values[metric];
    if (value)
        return (cell.overall.is_stopped() ? "≥" : "") + value_cell(*value, metric, 3, counts);
    return is_main && (metric == time_metric || cell.status != RecordStatus::complete)
               ? std::string(name_of(cell.status))
               : "-";
}

std::string objective_text(const Cell& cell, const InstanceRow& row) {
    if (!cell.objective) return "-";
    const double gap = gap_between(*cell.objective, *row.facts->best_known);
    return format_objective(*cell.objective) + (gap > 0 ? " (" + format_percent(gap) + ")" : "");
}

std::string time_to_best_text(const Cell& cell, const InstanceRow& /*row*/) {
    const std::optional<double> seconds = cell.seconds_to_best();
    return seconds ? format_seconds(*seconds) : "-";
}

Quantity values_of(const Metric& metric, NodeCounts counts, bool InstanceEntry::*is_best) {
    const auto text = [&metric, counts, is_best](const Cell& cell, const InstanceRow& /*row*/) {
        return metric_text(cell, metric, counts, is_best == &InstanceEntry::is_fastest);
    };
    return {metric.heading(), text, is_best};
}

std::size_t width_of(const Table& table, std::size_t column) {
    std::size_t width = display_width(table.columns[column].header);
    for (const Row& row : table.rows) width = std::max(width, display_width(row[column]) + 1);
    return width + 2;
}

std::string label_of(const Point& point, const InstanceFacts& facts) {
    return point.label + (point.label.empty() ? "" : " ") + facts.label;
}

// The columns that name each row.
Table row_names(const InstanceTable& instances) {
    Table table{"", {{"instance"}}};
    const bool has_objectives = std::ranges::any_of(
        instances.rows, [](const InstanceRow& row) { return row.facts->best_known.has_value(); });
    if (has_objectives) table.columns.push_back({"best", Align::right});
    for (const InstanceRow& row : instances.rows) {
        Row& names = table.rows.emplace_back(Row{label_of(*row.point, *row.facts)});
        const std::optional<ObjectiveValue>& best = row.facts->best_known;
        if (has_objectives) names.push_back(best ? format_objective(*best) : "-");
    }
    return table;
}

// Returns false, and adds nothing, for a method that has no value at all.
bool add_column(Table& table, const InstanceTable& instances, std::size_t method,
                const Quantity& quantity) {
    const auto text_in = [&](const InstanceRow& row) {
        const Cell* cell = row.entries[method].cell;
        return cell ? quantity.text(*cell, row) : "-";
    };
    if (std::ranges::all_of(instances.rows, [&](const auto& row) { return text_in(row) == "-"; }))
        return false;
    for (std::size_t i = 0; i < instances.rows.size(); ++i) {
        const InstanceRow& row = instances.rows[i];
        if (instances.methods.size() > 1 && row.entries[method].*quantity.is_best) {
            table.marked.emplace(i, table.columns.size());
        }
        table.rows[i].push_back(text_in(row));
    }
    table.columns.push_back({describe(instances.methods[method]), Align::right});
    return true;
}

bool fits_page(const Table& table) {
    std::size_t width = 4;
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        width += width_of(table, column);
    return width <= page_width;
}

void add_tables(std::vector<Table>& tables, const InstanceTable& instances,
                const Quantity& quantity) {
    Table blank = row_names(instances);
    blank.caption = quantity.caption;
    std::optional<Table> open;
    for (std::size_t method = 0; method < instances.methods.size(); ++method) {
        Table wider = open.value_or(blank);
        if (!add_column(wider, instances, method, quantity)) continue;
        if (open && !fits_page(wider)) {
            tables.push_back(std::move(*open));
            wider = blank;
            wider.caption += ", continued";
            add_column(wider, instances, method, quantity);
        }
        open = std::move(wider);
    }
    if (open) tables.push_back(std::move(*open));
}

bool has_stops(const InstanceRow& row) {
    return std::ranges::any_of(row.entries, [](const InstanceEntry& entry) {
        return entry.cell && entry.cell->overall.is_stopped();
    });
}

std::string gap_text(const Quality& row) {
    return row.mean_gap ? format_percent(*row.mean_gap) : "-";
}

std::string claim_about(const Quality& row) {
    return row.verdict() == "unclear" ? "are not clearly better"
                                      : fmt::format("are {}", row.verdict());
}

}  // namespace

std::vector<Table> instance_tables(const InstanceTable& instances, NodeCounts counts) {
    std::vector<Table> tables;
    const Metric& metric = *instances.metric;
    add_tables(tables, instances, values_of(metric, counts, &InstanceEntry::is_fastest));
    if (metric != nodes_metric)
        add_tables(tables, instances,
                   values_of(nodes_metric, counts, &InstanceEntry::has_fewest_nodes));
    // Where all finish, all have the objective in the column "best".
    if (std::ranges::none_of(instances.rows, has_stops)) return tables;
    add_tables(tables, instances,
               {"Objective reached, and its gap to the best known", objective_text,
                &InstanceEntry::has_best_objective});
    add_tables(tables, instances,
               {"Time to reach it", time_to_best_text, &InstanceEntry::is_soonest});
    return tables;
}

Table passes_table(const std::vector<PassesRow>& searches) {
    Table table{"Passes", {{"strategy"}}};
    for (const char* header : {"pass", "limit", "nodes", "growth"}) {
        table.columns.push_back({header, Align::right});
    }
    const InstanceFacts* instance = nullptr;
    for (const PassesRow& search : searches) {
        if (std::exchange(instance, search.facts) != search.facts)
            table.rows.push_back({label_of(*search.point, *search.facts)});
        const std::vector<Pass>& passes = search.cell->passes;
        const bool was_stopped = search.cell->rounds.begin()->second.is_stopped();
        for (std::size_t i = 0; i < passes.size(); ++i) {
            const bool is_last = i + 1 == passes.size();
            // The last pass ends at a solution, so it says nothing of the tree's growth.
            const bool shows_growth = i > 0 && !is_last && !search.cell->is_randomised;
            const double growth = shows_growth ? 1.0 * passes[i].nodes / passes[i - 1].nodes : 0;
            table.rows.push_back(
                {i == 0 ? describe(*search.method) : "", std::to_string(i + 1),
                 fmt::format("{:.15g}", passes[i].limit),
                 (is_last && was_stopped ? "≥" : "") + format_in_full(passes[i].nodes),
                 shows_growth ? format_significant(growth) + "×" : ""});
        }
    }
    return table;
}

std::optional<Table> quality_table(const std::vector<QualityGroup>& groups) {
    if (groups.empty()) return std::nullopt;
    Table table{"Solutions within the limit, against the best known", {{"strategy"}}};
    for (const char* header : {"at best", "none", "mean gap", "time to it", "better", "worse"}) {
        table.columns.push_back({header, Align::right});
    }
    table.columns.push_back({"verdict"});
    for (const QualityGroup& group : groups) {
        if (!group.point->label.empty()) table.rows.push_back({group.point->label});
        for (const Quality& row : group.rows) {
            const bool is_baseline = &row == group.rows.data();
            table.rows.push_back(
                {describe(row.series->method), fmt::format("{}/{}", row.at_best, group.instances),
                 std::to_string(row.with_none), gap_text(row),
                 row.seconds_to_best ? format_seconds(*row.seconds_to_best, 2) : "-",
                 is_baseline ? "" : std::to_string(row.better),
                 is_baseline ? "" : std::to_string(row.worse),
                 std::string(is_baseline ? "baseline" : row.verdict())});
        }
    }
    return table;
}

std::string quality_sentence(const std::vector<QualityGroup>& groups) {
    if (groups.empty()) return "";
    const QualityGroup& group = groups.back();
    const Quality& baseline = group.rows.front();
    const Quality& best = *std::ranges::max_element(
        group.rows.begin() + 1, group.rows.end(), {}, [](const Quality& row) {
            return std::tuple(row.verdict() == "better", std::ptrdiff_t(row.better - row.worse),
                              -row.mean_gap.value_or(1e30));
        });
    const std::string& label = group.point->label;
    Outcomes outcomes;
    for (const QualityGroup& other : groups) {
        const auto row = std::ranges::find(other.rows, best.series->method,
                                           [](const Quality& one) { return one.series->method; });
        if (row != other.rows.end())
            outcomes.emplace_back(other.point, "they " + claim_about(*row));
    }
    return fmt::format(
               "Within the limit{}, the solutions of {} {} than those of {}: better on {} and "
               "worse on {} of {}, with a mean gap of {} against {}.",
               label.empty() ? "" : " at " + label, describe(best.series->method),
               claim_about(best), describe(baseline.series->method), best.better, best.worse,
               counted(group.instances, "instance"), gap_text(best), gap_text(baseline)) +
           sweep_sentence(outcomes);
}

}  // namespace coppice::results
