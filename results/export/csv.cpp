#include <coppice/base/text.hpp>
#include <coppice/results/export/exporters.hpp>
#include <coppice/results/export/json.hpp>

#include <fmt/ranges.h>

namespace coppice::results {
namespace {

const Json::object_t& members_of(const Json& object) {
    return object.get_ref<const Json::object_t&>();
}

// An apostrophe keeps a spreadsheet from taking text for a formula.
std::string csv_text(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool is_formula = first != std::string_view::npos && text.find_first_of("=+-@") == first;
    return fmt::format("\"{}{}\"", is_formula ? "'" : "",
                       replaced(replaced(text, "\"", "\"\""), std::string_view("\0", 1), " "));
}

// Null is empty, an object is "a=1 b=2", and a list of names is "a b".
std::string csv_cell(const Json& value) {
    if (value.is_object()) {
        std::string text;
        for (const auto& [name, member] : members_of(value)) {
            if (member.is_null()) continue;
            text += fmt::format("{}{}={}", text.empty() ? "" : " ", name,
                                member.is_string() ? member.get<std::string>() : dump(member));
        }
        return csv_text(text);
    }
    if (value.is_array()) {
        return csv_text(fmt::to_string(fmt::join(value.get<std::vector<std::string>>(), " ")));
    }
    if (value.is_string()) return csv_text(value.get<std::string>());
    // R reads only the capitals as logical values; pandas and spreadsheets read them too.
    if (value.is_boolean()) return value.get<bool>() ? "TRUE" : "FALSE";
    const std::string number = dump(value);
    return number == "null" ? "" : number;
}

// `columns` is an object with every field that any row has.
std::string csv_header(const Json& columns) {
    std::vector<std::string> names;
    for (const auto& [name, value] : members_of(columns)) {
        // Only a column named after a user's parameter can need the quotes.
        names.push_back(name.find_first_of(",\"\r\n") == std::string::npos ? name : csv_text(name));
    }
    return fmt::format("{}\n", fmt::join(names, ","));
}

std::string csv_row(const Json& columns, Json row) {
    std::vector<std::string> cells;
    for (const auto& [name, value] : members_of(columns)) cells.push_back(csv_cell(row[name]));
    return fmt::format("{}\n", fmt::join(cells, ","));
}

Json with_interval_split(const Json& comparison) {
    Json row = Json::object();
    for (const auto& [name, value] : members_of(comparison)) {
        if (!name.ends_with("_interval") || name.find(' ') != std::string::npos) {
            row[name] = value;
            continue;
        }
        const std::string stem = name.substr(0, name.rfind('_'));
        row[stem + "_low"] = value.is_null() ? value : value.front();
        row[stem + "_high"] = value.is_null() ? value : value.back();
    }
    return row;
}

std::string comparisons_csv(const Json& comparisons, Json columns) {
    for (const Json& comparison : comparisons) columns.update(comparison);
    columns = with_interval_split(columns);
    std::string text = csv_header(columns);
    for (const Json& one : comparisons) text += csv_row(columns, with_interval_split(one));
    return text;
}

// Each method's results become columns, such as "seconds colour".
Json with_results_as_columns(Json instances) {
    for (Json& row : instances) {
        const Json results = std::move(row["results"]);
        row.erase("results");
        for (const Json& result : results) {
            for (const std::string name :
                 {"status", "seconds", "stopped_after_seconds", "nodes", "objective", "gap",
                  "seconds_to_best", "value", "fastest", "best_objective"}) {
                row[name + ' ' + result["method"].get<std::string>()] = result[name];
            }
        }
    }
    return instances;
}

// A bound has a column of its own, so that no average of `seconds` takes one in by mistake.
Json record_row(const Record& record) {
    Json row = json_of(record);
    if (!record.is_complete()) row["seconds"] = row["cpu_seconds"] = nullptr;
    const bool is_stopped = outcome_of(record.status) == Outcome::stopped;
    row["stopped_after_seconds"] = is_stopped ? json_of(record.seconds) : Json();
    const Json improvements = std::move(row["improvements"]);
    row.erase("improvements");
    row["seconds_to_best"] = improvements.empty() ? Json() : improvements.back()["seconds"];
    if (record.passes) row["passes"] = record.passes->size();
    for (const auto& [name, value] : record.parameters) {
        row["parameter_" + name] = number_or_text(value);
    }
    return row;
}

}  // namespace

std::string to_csv(const Analysis& analysis) {
    if (analysis.axis == instance_axis) {
        return comparisons_csv(with_results_as_columns(instances_json(analysis)), Json::object());
    }
    if (analysis.axis == rule_axis) return comparisons_csv(rules_json(analysis), Json::object());
    if (analysis.axis == pass_axis) return comparisons_csv(passes_json(analysis), Json::object());
    return comparisons_csv(comparisons_json(analysis), blank_comparison_json());
}

std::string to_csv(const Run& run) {
    Record widest;
    for (const Record& record : run.records) {
        widest.parameters.insert(record.parameters.begin(), record.parameters.end());
        widest.method.settings.insert(record.method.settings.begin(), record.method.settings.end());
    }
    const Json columns = record_row(widest);
    std::string text = csv_header(columns);
    for (const Record& record : run.records) text += csv_row(columns, record_row(record));
    return text;
}

}  // namespace coppice::results
