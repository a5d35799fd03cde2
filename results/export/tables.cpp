#include <coppice/base/text.hpp>
#include <coppice/results/export/cells.hpp>
#include <coppice/results/export/instances.hpp>
#include <coppice/results/export/rules.hpp>
#include <coppice/results/export/sentences.hpp>
#include <coppice/results/export/tables.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

namespace coppice::results {
namespace {

// What a row is about. A baseline has no comparison.
struct Entry {
    const Series& series;
    const Comparison* comparison = nullptr;
};

struct EntryColumn {
    std::string header;
    Align align;
    std::function<std::string(const Entry&)> cell;
};

using Columns = std::vector<EntryColumn>;

EntryColumn names(const char* header, std::string (*name)(const Method&)) {
    return {header, Align::left, [=](const Entry& entry) { return name(entry.series.method); }};
}

EntryColumn means(const Metric& metric, NodeCounts counts) {
    return {std::string(metric.noun), Align::right,
            [&metric, counts](const Entry& e) { return mean_cell(e.series, metric, counts); }};
}

EntryColumn of_pairs(std::string header, std::string (*cell)(const Comparison&)) {
    return {std::move(header), Align::right,
            [=](const Entry& entry) { return entry.comparison ? cell(*entry.comparison) : ""; }};
}

std::string threads_cell(const Entry& entry) {
    return std::to_string(entry.series.method.number("threads").value_or(1));
}

std::string solved_cell(const Entry& entry) {
    const std::vector<const Sample*> runs = runs_of(entry.series);
    return fmt::format("{}/{}", count_solved(runs), runs.size());
}

std::string verdict_cell(const Entry& entry) {
    if (!entry.comparison) return "baseline";
    return verdict_word(entry.comparison->verdict(), *entry.comparison->metric);
}

namespace column {

const EntryColumn strategy = names("strategy", describe_strategy);
const EntryColumn method = names("strategy", describe);
const EntryColumn engine = names("engine", [](const Method& m) {
    const std::optional<int> ranks = m.number("ranks");
    return describe_engine(m) + (ranks ? ", " + counted(*ranks, "rank") : "");
});
const EntryColumn apart_from_simd =
    names("strategy", [](const Method& m) { return describe(m.without(simd_setting)); });
const EntryColumn simd = names("simd", [](const Method& m) { return std::string(m.simd()); });
const EntryColumn apart_from_build =
    names("strategy", [](const Method& m) { return describe(m.without(build_setting)); });
const EntryColumn build = names("build", [](const Method& m) { return m.build(); });
const EntryColumn path{"ran as", Align::left, [](const Entry& e) { return e.series.vector_path; }};
const EntryColumn threads{"threads", Align::right, threads_cell};
const EntryColumn solved{"solved", Align::right, solved_cell};
const EntryColumn range =
    of_pairs("95% range", [](const Comparison& c) { return interval_cell(c.interval); });
const EntryColumn total =
    of_pairs("total", [](const Comparison& c) { return ratio_cell(c, c.total_speedup); });
const EntryColumn fewer =
    of_pairs("fewer", [](const Comparison& c) { return ratio_cell(c, c.ratios[nodes_metric]); });
const EntryColumn efficiency = of_pairs("efficiency", efficiency_cell);
const EntryColumn extra_nodes = of_pairs("+nodes", extra_nodes_cell);
const EntryColumn set_up{"set-up", Align::right, [](const Entry& entry) {
                             const std::optional<double> share = set_up_share_of(entry.series);
                             return share ? fmt::format("{:.0f}%", 100 * *share) : "";
                         }};
const EntryColumn verdict{"verdict", Align::left, verdict_cell};

// The columns of each kind of table, in one metric.
struct Layouts {
    const Metric& metric;
    NodeCounts counts;
    bool shows_set_up;

    EntryColumn mean = means(metric, counts);
    EntryColumn nodes = means(nodes_metric, counts);
    EntryColumn per_node{"per node", Align::right,
                         [this](const Entry& e) { return per_node_cell(e.series, metric); }};
    EntryColumn speedup =
        of_pairs(metric.ratio_name(), [](const Comparison& c) { return ratio_cell(c, c.speedup); });

    Columns strategies = fitted(
        {strategy, solved, mean, speedup, range, total, nodes, fewer, per_node, set_up, verdict});
    Columns parallel = fitted(
        {engine, threads, solved, mean, speedup, range, total, efficiency, extra_nodes, verdict});
    Columns other_strategies = fitted({method, mean, speedup, range, efficiency, verdict});
    Columns vectors =
        fitted({apart_from_simd, simd, path, solved, mean, speedup, range, per_node, verdict});
    Columns builds =
        fitted({apart_from_build, build, solved, mean, speedup, range, extra_nodes, verdict});
    Columns lone_points = fitted({method, solved, mean, nodes, per_node, set_up});

private:
    // Drops the columns that are duplicates or meaningless in this metric.
    Columns fitted(const Columns& all) const {
        std::set<std::string> unwanted;
        if (metric != time_metric) unwanted.insert(efficiency.header);
        if (!shows_set_up || !metric.is_time) unwanted.insert(set_up.header);
        if (!metric.has_cost_per_node) unwanted.insert(per_node.header);
        if (metric == nodes_metric) unwanted.insert({fewer.header, extra_nodes.header});
        Columns kept;
        for (const EntryColumn& one : all) {
            if (unwanted.insert(one.header).second) kept.push_back(one);
        }
        return kept;
    }
};

}  // namespace column

using column::Layouts;

struct TableBuilder {
    const Columns& columns;
    std::vector<Row> rows;

    void add_heading(const std::string& heading) {
        if (!heading.empty()) rows.push_back({heading});
    }

    void add(const Entry& entry) {
        Row& row = rows.emplace_back();
        for (const EntryColumn& one : columns) row.push_back(one.cell(entry));
    }

    void add_group(const Group& group) {
        add({restricted_to(group.instances, *group.baseline)});
        for (const Comparison& one : group.comparisons) {
            add({restricted_to(group.instances, *one.candidate), &one});
        }
    }

    Table finish(std::string caption) {
        Table table{std::move(caption), {}, std::move(rows)};
        for (const EntryColumn& one : columns) table.columns.push_back({one.header, one.align});
        return table;
    }
};

std::string joined(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + ", " + second;
}

// The engine and workers that a group of strategies ran with. An outside program has neither.
std::string setting_of(const Group& group) {
    const Method& baseline = group.baseline->method;
    return describe_setting(
        baseline.is_program() ? group.comparisons[0].candidate->method : baseline, ", ");
}

// What the groups have in common goes in the caption, and the rest in headings between the rows.
Table groups_table(const Groups& groups, const Columns& columns, const std::string& caption,
                   const std::function<std::string(const Group&)>& fixed, const char* preposition) {
    const std::string first = fixed(groups.front());
    const bool is_shared = std::ranges::count(groups, first, fixed) == std::ssize(groups);
    TableBuilder table{columns};
    for (const Group& group : groups) {
        table.add_heading(joined(group.point->label, is_shared ? "" : fixed(group)));
        table.add_group(group);
    }
    return table.finish(joined(caption, is_shared ? preposition + first : ""));
}

// Each group is one method, with two or more values of one setting.
Table against_itself_table(const Groups& groups, const Columns& columns, const std::string& what) {
    TableBuilder table{columns};
    const Point* point = nullptr;
    for (const Group& group : groups) {
        if (std::exchange(point, group.point) != group.point) table.add_heading(point->label);
        table.add_group(group);
    }
    return table.finish(what + ", each strategy against itself");
}

Table table_of(const View& view, const Layouts& layouts) {
    if (view.kind == View::Kind::strategies) {
        return groups_table(view.groups, layouts.strategies, "Strategies", setting_of, "");
    }
    if (view.kind == View::Kind::parallel) {
        return groups_table(view.groups, layouts.parallel, "In parallel", &Group::strategy,
                            "with ");
    }
    if (view.kind == View::Kind::simd)
        return against_itself_table(view.groups, layouts.vectors, "Vectors");
    if (view.kind == View::Kind::builds)
        return against_itself_table(view.groups, layouts.builds, "Builds");
    TableBuilder table{layouts.other_strategies};
    for (const Group& group : view.groups) {
        for (const Comparison& one : group.comparisons)
            table.add({restricted_to(group.instances, *one.candidate), &one});
    }
    return table.finish(joined("In parallel, the other strategies, each against itself",
                               view.groups.front().point->label));
}

bool has_large_set_up(const CaseResults& results) {
    return std::ranges::any_of(results.points, [](const Point& point) {
        return std::ranges::any_of(point.series, [](const Series& series) {
            return !series.is_ablated && set_up_share_of(series) >= 0.25;
        });
    });
}

// Of the outside programs that spend most of their time starting.
std::optional<Table> start_up_table(const CaseResults& results) {
    Table table{
        "Start-up time, estimated from the smallest instance",
        {{"program"}, {"time", Align::right}, {"start-up", Align::right}, {"share", Align::right}}};
    for (const Point& point : results.points) {
        for (const Series& series : point.series) {
            const auto share =
                ratio_of(series.start_up_seconds, mean_of(series, time_metric).value());
            if (share < 0.5) continue;
            table.rows.push_back({joined(series.method.strategy, point.label),
                                  mean_cell(series, time_metric),
                                  format_seconds(*series.start_up_seconds, 2),
                                  share < 0.95 ? format_percent(*share) : "nearly all"});
        }
    }
    return table.rows.empty() ? std::nullopt : std::optional(table);
}

std::optional<Table> node_changes_table(const CaseAnalysis& analysis) {
    if (!analysis.shows_builds()) return std::nullopt;
    Table table{"Changed node counts, shown for the first instance that changed",
                {{"strategy"},
                 {"instances", Align::right},
                 {"old nodes", Align::right},
                 {"new nodes", Align::right}}};
    for (const Group& group : analysis.groups) {
        for (const Comparison& one : group.comparisons) {
            const std::vector<NodeChange> changes = node_changes_of(one);
            if (changes.empty()) continue;
            table.rows.push_back(
                {describe_at(one.candidate->method, *group.point) + " on " + changes[0].instance,
                 std::to_string(changes.size()), std::to_string(changes[0].old_nodes),
                 std::to_string(changes[0].new_nodes)});
        }
    }
    return table.rows.empty() ? std::nullopt : std::optional(table);
}

}  // namespace

std::vector<Table> tables_of(const CaseAnalysis& analysis, const Metric& metric,
                             NodeCounts counts) {
    if (analysis.by_instance) return instance_tables(*analysis.by_instance, counts);
    if (!analysis.passes.empty()) return {passes_table(analysis.passes)};
    const Layouts layouts{metric, counts, has_large_set_up(*analysis.results)};
    std::vector<Table> tables(analysis.views.size());
    std::ranges::transform(analysis.views, tables.begin(),
                           [&](const View& view) { return table_of(view, layouts); });
    for (const std::optional<Table>& table :
         {node_changes_table(analysis), quality_table(analysis.quality),
          start_up_table(*analysis.results)}) {
        if (table) tables.push_back(*table);
    }
    std::ranges::move(rule_tables(analysis.ablations), std::back_inserter(tables));
    TableBuilder lone{layouts.lone_points};
    for (const Point* point : analysis.lone_points) {
        lone.add_heading(point->label);
        for (const Series& series : point->series) {
            if (!series.is_superseded) lone.add({series});
        }
    }
    if (!lone.rows.empty()) tables.push_back(lone.finish("Nothing to compare with"));
    return tables;
}

}  // namespace coppice::results
