#include <coppice/results/tables/csv.hpp>
#include <coppice/results/tables/data.hpp>

namespace coppice::results {
namespace {

// JSON has a pair where CSV has two columns.
void add_interval(JsonOut& row, const std::optional<Interval>& interval, Format format) {
    if (format == Format::json) {
        row["speedup_interval"] = interval ? JsonOut{interval->low, interval->high} : JsonOut();
        return;
    }
    row["speedup_low"] = interval ? JsonOut(interval->low) : JsonOut();
    row["speedup_high"] = interval ? JsonOut(interval->high) : JsonOut();
}

void add_side(JsonOut& row, const std::string& side, const Series& series, std::size_t solved) {
    const Summary summary = summarise(series);
    row[side + "_solved"] = solved;
    row[side + "_seconds"] = or_null(summary.seconds.value());
    row[side + "_seconds_per_node"] = or_null(summary.seconds_per_node.value());
}

JsonOut row_of(const Case& spec, const Point& point, const Comparison& comparison, Format format) {
    JsonOut row = {{"case", spec.name},
                   {"parameters", json_of(point.parameters)},
                   {"baseline", "old"},
                   {"candidate", "new"}};
    add_method(row, comparison.candidate->method);
    row["paired_by"] = comparison.by_round ? "round" : "instance";
    row["pairs"] = comparison.pairs;
    row["censored"] = comparison.censored;
    row["both_stopped"] = comparison.both_stopped;
    row["failed"] = comparison.failed;
    row["speedup"] = or_null(comparison.speedup);
    row["speedup_bound"] = name_of(comparison.bound);
    add_interval(row, comparison.interval, format);
    row["total_speedup"] = or_null(comparison.total_speedup);
    row["node_ratio"] = or_null(comparison.node_ratio);
    add_side(row, "baseline", *comparison.baseline, comparison.baseline_solved);
    add_side(row, "candidate", *comparison.candidate, comparison.candidate_solved);
    row["p_value"] = comparison.interval ? JsonOut(comparison.p_value) : JsonOut();
    row["adjusted_p_value"] = comparison.interval ? JsonOut(comparison.evidence) : JsonOut();
    row["verdict"] = name_of(comparison.verdict);
    return row;
}

JsonOut contest_row(const Case& spec, const Point& point, const Comparison& comparison, Axis axis,
                    Format format) {
    JsonOut row = row_of(spec, point, comparison, format);
    row["baseline"] = name_along(axis, comparison.baseline->method);
    row["candidate"] = name_along(axis, comparison.candidate->method);
    row["efficiency"] = axis == Axis::strategy ? JsonOut() : or_null(efficiency_of(comparison));
    add_method(row["baseline_key"], comparison.baseline->method);
    return row;
}

JsonOut node_changes(const Changes& changes) {
    JsonOut list = JsonOut::array();
    for (const Change& change : changes.all) {
        for (const NodeChange& nodes : change.nodes) {
            JsonOut row = {{"case", change.study->spec.name}, {"instance", nodes.instance}};
            add_method(row, change.comparison.candidate->method);
            row["old_nodes"] = nodes.old_nodes;
            row["new_nodes"] = nodes.new_nodes;
            list.push_back(std::move(row));
        }
    }
    return list;
}

std::string csv_rows(const JsonOut& rows) {
    std::string text;
    for (const JsonOut& row : rows) text += csv_row(row);
    return text;
}

}  // namespace

std::string to_data(const std::vector<CaseContests>& cases, Axis axis,
                    const std::vector<std::string>& warnings, Format format) {
    JsonOut rows = JsonOut::array();
    for (const auto& [study, contests] : cases) {
        for (const Contest& contest : contests) {
            for (const Comparison& comparison : contest.comparisons) {
                rows.push_back(contest_row(study->spec, *contest.point, comparison, axis, format));
            }
        }
    }
    if (format == Format::json) {
        return dump({{"by", name_of(axis)}, {"comparisons", rows}, {"warnings", warnings}}, 2) +
               '\n';
    }
    // The header comes from a blank row, so that it is there even when no other row is.
    const Series blank;
    return csv_header(contest_row({}, {}, {&blank, &blank}, axis, format)) + csv_rows(rows);
}

std::string to_data(const Changes& changes, const std::vector<std::string>& warnings,
                    Format format) {
    JsonOut rows = JsonOut::array();
    for (const Change& change : changes.all) {
        JsonOut row = row_of(change.study->spec, *change.point, change.comparison, format);
        row["node_counts_changed"] = change.nodes.size();
        row["regression"] = changes.tolerance ? JsonOut(is_regression(changes, change)) : JsonOut();
        rows.push_back(std::move(row));
    }
    if (format == Format::csv) return csv_header(rows.front()) + csv_rows(rows);
    const JsonOut root = {{"comparisons", rows},
                          {"node_changes", node_changes(changes)},
                          {"drift", changes.drift ? JsonOut(*changes.drift - 1) : JsonOut()},
                          {"tolerance", or_null(changes.tolerance)},
                          {"warnings", warnings}};
    return dump(root, 2) + '\n';
}

}  // namespace coppice::results
