#include <coppice/results/export/exporters.hpp>
#include <coppice/results/export/json.hpp>

namespace coppice::results {
namespace {

void add_side(JsonWriter field, const std::string& side, const Series& series, std::size_t solved) {
    field(side + "_solved", solved);
    field(side + "_seconds", mean_of(series, time_metric).value());
    field(side + "_seconds_per_node", mean_ratio_of(series, time_metric, nodes_metric).value());
    field(side + "_vector_path", series.vector_path);
}

Json interval_json(const std::optional<Interval>& interval) {
    return interval ? Json{interval->low, interval->high} : Json();
}

Json rule_json(const std::string& case_name, const Ablation& ablation, const RuleEffects& rule) {
    Json row;
    const JsonWriter field{row};
    field("case", case_name);
    field("parameters", ablation.point->parameters);
    field(ablation.all_on->method);
    field("rule", rule.rule);
    field("metric", ablation.metric->name);
    field("paired_by", ablation.by_round ? "round" : "instance");
    field("pairs", ablation.pairs);
    const auto add = [&](const std::string& name, const Effect& effect) {
        field(name, effect.factor);
        field(name + "_bound", name_of(effect.bound));
        row[name + "_interval"] = interval_json(effect.interval);
    };
    add("alone", rule.alone);
    add("last", rule.last);
    add("share", rule.share);
    add("node_share", rule.node_share);
    add("whole", ablation.whole);
    row["tests"] = rule.counts ? Json(rule.counts->tests) : Json();
    row["cuts"] = rule.counts ? Json(rule.counts->cuts()) : Json();
    row["counted_on"] = rule.counts ? Json(ablation.counted_on.front()) : Json();
    row["counted_instances"] = ablation.counted_on.size();
    row["counted_whole_tree"] = rule.counts ? Json(ablation.counted_whole_tree) : Json();
    field("verdict", name_of(rule.role));
    field("made_redundant_by", rule.made_redundant_by);
    return row;
}

Json comparison_json(const std::string& case_name, const Point& point, const Comparison& comparison,
                     const Axis& axis) {
    const std::optional<Interval>& interval = comparison.interval;
    Json row;
    const JsonWriter field{row};
    field("case", case_name);
    field("parameters", point.parameters);
    field("baseline", name_along(axis, comparison.baseline->method));
    field("candidate", name_along(axis, comparison.candidate->method));
    field(comparison.candidate->method);
    field("paired_by", comparison.by_round ? "round" : "instance");
    field("pairs", comparison.pairs);
    field("censored", comparison.censored);
    field("both_stopped", comparison.both_stopped);
    field("failed", comparison.failed);
    field("speedup", comparison.speedup);
    field("speedup_bound", name_of(comparison.bound));
    row["speedup_interval"] = interval_json(interval);
    field("total_speedup", comparison.total_speedup);
    field("node_ratio", comparison.ratios[nodes_metric]);
    add_side(field, "baseline", *comparison.baseline, comparison.baseline_solved);
    add_side(field, "candidate", *comparison.candidate, comparison.candidate_solved);
    row["p_value"] = interval ? Json(comparison.p_value) : Json();
    row["adjusted_p_value"] = interval ? Json(comparison.adjusted_p) : Json();
    field("verdict", name_of(comparison.verdict()));
    field("metric", comparison.metric->name);
    field("baseline_value", mean_of(*comparison.baseline, *comparison.metric).value());
    field("candidate_value", mean_of(*comparison.candidate, *comparison.metric).value());
    row["efficiency"] = axis.is_parallel ? json_of(comparison.efficiency()) : Json();
    row["baseline_key"] = json_of(comparison.baseline->method);
    row["tied"] = comparison.tied;
    row["timed_apart"] = comparison.timed_apart;
    row["timed_unalike"] = comparison.timed_unalike;
    return row;
}

Json entry_json(const Method& method, const InstanceEntry& entry, const InstanceFacts& facts,
                const Metric& metric) {
    const Cell& cell = *entry.cell;
    const bool is_solved = cell.overall.outcome == Outcome::solved;
    const std::optional<double> seconds = cell.overall.values[time_metric];
    const std::optional<double> nodes = cell.overall.values[nodes_metric];
    Json result{{"method", describe(method)}};
    const JsonWriter field{result};
    field(method);
    field("status", cell.status);
    field("seconds", is_solved ? seconds : std::nullopt);
    field("stopped_after_seconds", is_solved ? std::nullopt : seconds);
    field("nodes",
          cell.exact_nodes || !nodes ? cell.exact_nodes : static_cast<std::uint64_t>(*nodes));
    field("objective", cell.objective);
    result["gap"] = cell.objective ? Json(gap_between(*cell.objective, *facts.best_known)) : Json();
    field("seconds_to_best", cell.seconds_to_best());
    field("value", is_solved ? cell.overall.values[metric] : std::nullopt);
    field("fastest", entry.is_fastest);
    field("best_objective", entry.has_best_objective);
    return result;
}

Json quality_json(const Analysis& analysis) {
    Json rows = Json::array();
    for (const CaseAnalysis& one : analysis.cases) {
        for (const QualityGroup& group : one.quality) {
            for (const Quality& quality : group.rows) {
                const JsonWriter field{rows.emplace_back()};
                field("case", one.results->info.name);
                field("parameters", group.point->parameters);
                field(quality.series->method);
                field("instances", group.instances);
                field("at_best", quality.at_best);
                field("with_none", quality.with_none);
                field("mean_gap", quality.mean_gap);
                field("seconds_to_best", quality.seconds_to_best);
                field("better", quality.better);
                field("worse", quality.worse);
                field("adjusted_p_value", quality.adjusted_p);
                field("verdict", &quality == group.rows.data() ? "baseline" : quality.verdict());
            }
        }
    }
    return rows;
}

// 0.05 for a factor of 1.05.
Json share_of(std::optional<double> factor) { return factor ? Json(*factor - 1) : Json(); }

void add_judgement(Json& row, const Comparison& comparison, const Gate& gate) {
    const JudgedRow& judged =
        *std::ranges::find(gate.rows, comparison.baseline, &JudgedRow::before);
    row["baseline"] = "old";
    row["candidate"] = "new";
    row["node_counts_changed"] = node_changes_of(comparison).size();
    row["regression"] = gate.tolerance ? Json(judged.is_regression()) : Json();
    row["answers_changed"] = judged.answers.size();
    row["undecided_stops"] = judged.open_stops.size();
    row["least_detectable_slowdown"] = share_of(judged.least_found);
    row["within_tolerance"] = gate.tolerance ? Json(judged.is_within_tolerance) : Json();
}

Json findings_json(const Gate& gate) {
    constexpr std::array kinds{"answer-changed", "fails", "out-of-memory", "stopped", "missing"};
    Json rows = Json::array();
    for (const JudgedRow& row : gate.rows) {
        const auto add = [&](const char* kind, const Instances& instances) {
            Json& finding = rows.emplace_back();
            const JsonWriter field{finding};
            field("case", row.info->name);
            field("parameters", row.point->parameters);
            field(row.before->method.without(build_setting));
            finding["kind"] = kind;
            finding["instances"] = instances;
        };
        for (const auto& [loss, instances] : row.losses)
            add(kinds[static_cast<int>(loss)], instances);
        if (row.is_slower) add("slower", {});
    }
    return rows;
}

Json node_changes_json(const Analysis& analysis) {
    Json rows = Json::array();
    for (const CaseAnalysis& one : analysis.cases) {
        if (!one.shows_builds()) continue;
        for (const Group& group : one.groups) {
            for (const Comparison& comparison : group.comparisons) {
                for (const NodeChange& nodes : node_changes_of(comparison)) {
                    const JsonWriter field{rows.emplace_back()};
                    field("case", one.results->info.name);
                    field("instance", nodes.instance);
                    field(comparison.candidate->method);
                    field("old_nodes", nodes.old_nodes);
                    field("new_nodes", nodes.new_nodes);
                }
            }
        }
    }
    return rows;
}

Json precision_json(const Analysis& analysis) {
    constexpr std::array states{"reached", "needs-instances", "needs-rounds"};
    Json rows = Json::array();
    for (const CaseAnalysis& one : analysis.cases) {
        for (const Precision& precision : one.precision) {
            const JsonWriter field{rows.emplace_back()};
            field("case", one.results->info.name);
            field("parameters", precision.point->parameters);
            field("rounds", precision.point->rounds);
            field("asked", analysis.stopping_rule->precision);
            field("widest", precision.widest);
            field("state", states[static_cast<int>(precision.state)]);
        }
    }
    return rows;
}

}  // namespace

Json comparisons_json(const Analysis& analysis) {
    Json rows = Json::array();
    for (const CaseAnalysis& one : analysis.cases) {
        const std::string& name = one.results->info.name;
        for (const Group& group : one.groups) {
            for (const Comparison& comparison : group.comparisons) {
                rows.push_back(comparison_json(name, *group.point, comparison, analysis.axis));
                if (analysis.gate) add_judgement(rows.back(), comparison, *analysis.gate);
            }
        }
    }
    return rows;
}

Json rules_json(const Analysis& analysis) {
    Json rows = Json::array();
    for (const CaseAnalysis& one : analysis.cases) {
        for (const Ablation& ablation : one.ablations) {
            for (const RuleEffects& rule : ablation.rules) {
                rows.push_back(rule_json(one.results->info.name, ablation, rule));
            }
        }
    }
    return rows;
}

Json instances_json(const Analysis& analysis) {
    Json rows = Json::array();
    for (const CaseAnalysis& one : analysis.cases) {
        if (!one.by_instance) continue;
        for (const InstanceRow& instance : one.by_instance->rows) {
            Json& row = rows.emplace_back();
            const JsonWriter field{row};
            field("case", one.results->info.name);
            field("name", instance.facts->label);
            field("instance", instance.instance);
            field("parameters", instance.point->parameters);
            field("best_known", instance.facts->best_known);
            for (std::size_t i = 0; i < instance.entries.size(); ++i) {
                if (!instance.entries[i].cell) continue;
                row["results"].push_back(entry_json(one.by_instance->methods[i],
                                                    instance.entries[i], *instance.facts,
                                                    *analysis.metric));
            }
        }
    }
    return rows;
}

Json passes_json(const Analysis& analysis) {
    Json rows = Json::array();
    for (const CaseAnalysis& one : analysis.cases) {
        for (const PassesRow& search : one.passes) {
            for (std::size_t i = 0; i < search.cell->passes.size(); ++i) {
                const JsonWriter field{rows.emplace_back()};
                field("case", one.results->info.name);
                field("name", search.facts->label);
                field("instance", search.instance);
                field("parameters", search.point->parameters);
                field(*search.method);
                field("status", search.cell->rounds.begin()->second.status);
                field("pass", i + 1);
                field(search.cell->passes[i]);
            }
        }
    }
    return rows;
}

Json blank_comparison_json() {
    const Series blank;
    return comparison_json("", {}, {&blank, &blank}, strategy_axis);
}

std::string to_json(const Analysis& analysis) {
    Json root{{"by", analysis.axis.name},
              {"comparisons", comparisons_json(analysis)},
              {"warnings", analysis.warnings},
              {"rules", rules_json(analysis)},
              {"quality", quality_json(analysis)},
              {"instances", instances_json(analysis)},
              {"metric", analysis.metric->name},
              {"node_changes", node_changes_json(analysis)},
              {"precision", precision_json(analysis)},
              {"passes", passes_json(analysis)}};
    if (const std::optional<Gate>& gate = analysis.gate) {
        root["drift"] = share_of(gate->drift);
        root["tolerance"] = json_of(gate->tolerance);
        root["findings"] = findings_json(*gate);
        root["old_build"] = gate->is_race ? Json(gate->old_build) : Json();
    }
    return dump(root, 2) + '\n';
}

}  // namespace coppice::results
