#include <coppice/base/text.hpp>
#include <coppice/results/export/cells.hpp>
#include <coppice/results/export/rules.hpp>
#include <coppice/results/export/sentences.hpp>
#include <coppice/results/export/sweep.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace coppice::results {
namespace {

std::string effect_cell(const Effect& effect) {
    if (!effect.factor && effect.bound == Bound::mixed) return "?";
    return ratio_cell(effect.factor, effect.bound, effect.interval);
}

// Where several differ, each gets a heading.
std::string heading_of(const Ablation& ablation, const std::vector<Ablation>& all) {
    const auto is_alike = [&](const Ablation& other) {
        return other.all_on->method == ablation.all_on->method;
    };
    const std::string& label = ablation.point->label;
    if (std::ranges::all_of(all, is_alike)) return label;
    return label + (label.empty() ? "" : ", ") + describe(ablation.all_on->method);
}

Table effects_table(const std::vector<Ablation>& ablations) {
    const Metric& metric = *ablations.front().metric;
    Table table{metric == time_metric ? "Speedup from each rule"
                                      : fmt::format("Gain in {} from each rule", metric.noun),
                {{"rule"}}};
    for (const char* header :
         {"alone", "95% range", "last", "95% range", "share", "95% range", "in nodes"}) {
        table.columns.push_back({header, Align::right});
    }
    table.columns.push_back({"verdict"});
    for (const Ablation& ablation : ablations) {
        const std::string heading = heading_of(ablation, ablations);
        if (!heading.empty()) table.rows.push_back({heading});
        for (const RuleEffects& rule : ablation.rules) {
            Row& row = table.rows.emplace_back(Row{rule.rule});
            for (const Effect* effect : {&rule.alone, &rule.last, &rule.share}) {
                row.insert(row.end(), {effect_cell(*effect), interval_cell(effect->interval)});
            }
            row.insert(row.end(), {effect_cell(rule.node_share), std::string(name_of(rule.role))});
        }
        table.rows.push_back({"all together", "", "", "", "", effect_cell(ablation.whole),
                              interval_cell(ablation.whole.interval), "", ""});
    }
    return table;
}

Table counts_table(const std::vector<Ablation>& ablations) {
    const Ablation& ablation = deciding_ablation(ablations);
    const std::string& strategy = ablation.all_on->method.strategy;
    const auto is_of_another = [&](const Ablation& one) {
        return one.all_on->method.strategy != strategy;
    };
    const std::string& label = ablation.point->label;
    Table table{
        fmt::format("With every rule{} on, in {}{}{}",
                    std::ranges::any_of(ablations, is_of_another) ? " of " + strategy : "",
                    ablation.counted_whole_tree ? "" : "the first part of ",
                    ablation.counted_searches(), label.empty() ? "" : " at " + label),
        {{"rule"}, {"tests", Align::right}, {"cuts", Align::right}, {"rate", Align::right}}};
    for (const RuleEffects& rule : ablation.rules) {
        if (!rule.counts) continue;
        const auto tests = static_cast<double>(rule.counts->tests);
        const auto cuts = static_cast<double>(rule.counts->cuts());
        table.rows.push_back({rule.rule, format_count(tests), format_count(cuts),
                              tests > 0 ? format_percent(cuts / tests) : "-"});
    }
    return table;
}

// What is said of one rule, and of several. A rule with no verdict is said to make no difference
// only if the range of its gain allows no large one.
std::pair<std::string, std::string> phrases_for(const RuleEffects& rule) {
    constexpr double large = 1.25;
    const std::optional<Interval>& range = rule.last.interval;
    if (rule.role == Role::pays) return {"pays", "pay"};
    if (rule.role == Role::costs) return {"costs more than it saves", "cost more than they save"};
    if (rule.role == Role::redundant) return {"is redundant", "are redundant"};
    const bool is_exact = rule.last.bound == Bound::exact;
    if (range && is_exact && range->low > 1 / large && range->high < large)
        return {"makes no clear difference", "make no clear difference"};
    if (range && range->low > 1) return {"may pay", "may pay"};
    if (range && range->high < 1)
        return {"may cost more than it saves", "may cost more than they save"};
    return {"is not decided by these measurements", "are not decided by these measurements"};
}

bool has_withheld_verdict(const Ablation& ablation) {
    return !ablation.has_failures && !ablation.timed_unalike &&
           std::ranges::any_of(ablation.rules, [](const RuleEffects& rule) {
               const std::optional<Interval>& range = rule.last.interval;
               return rule.role == Role::unclear && range && (range->low > 1 || range->high < 1);
           });
}

// Rules that each make all the others of their set redundant share one clause.
void add_redundancies(const Ablation& ablation, std::vector<std::string>& clauses) {
    const auto is_made_redundant = [&](const std::string& rule, const std::string& by) {
        const auto found = std::ranges::find(ablation.rules, rule, &RuleEffects::rule);
        return std::ranges::count(found->made_redundant_by, by) > 0;
    };
    std::set<std::string> told;
    for (const RuleEffects& rule : ablation.rules) {
        if (rule.role != Role::redundant || told.contains(rule.rule)) continue;
        std::vector<std::string> mutual{rule.rule};
        for (const std::string& other : rule.made_redundant_by) {
            const auto is_mutual = [&](const std::string& member) {
                return is_made_redundant(member, other) && is_made_redundant(other, member);
            };
            if (std::ranges::all_of(mutual, is_mutual)) mutual.push_back(other);
        }
        told.insert(mutual.begin(), mutual.end());
        if (mutual.size() > 1) {
            clauses.push_back(listed(mutual) + " make each other redundant");
        } else if (rule.made_redundant_by.empty()) {
            clauses.push_back(rule.rule + " is made redundant by the other rules");
        } else {
            clauses.push_back(fmt::format("{} is made redundant by {}", rule.rule,
                                          fmt::join(rule.made_redundant_by, " or ")));
        }
    }
}

// One for each rule whose verdict is not the same at every point.
std::string sentences_across(const std::vector<Ablation>& ablations, const Ablation& deciding) {
    std::string text;
    for (const RuleEffects& rule : deciding.rules) {
        Outcomes outcomes;
        bool varies = false;
        for (const Ablation& other : ablations) {
            const auto same = std::ranges::find(other.rules, rule.rule, &RuleEffects::rule);
            if (other.all_on->method != deciding.all_on->method || same == other.rules.end())
                continue;
            outcomes.emplace_back(other.point, rule.rule + ' ' + phrases_for(*same).first);
            varies |= same->role != rule.role;
        }
        if (varies) text += sweep_sentence(outcomes);
    }
    return text;
}

}  // namespace

std::vector<Table> rule_tables(const std::vector<Ablation>& ablations) {
    if (ablations.empty()) return {};
    const Table counts = counts_table(ablations);
    if (counts.rows.empty()) return {effects_table(ablations)};
    return {effects_table(ablations), counts};
}

std::vector<std::string> rule_notes(const std::vector<Ablation>& ablations) {
    if (ablations.empty()) return {};
    std::vector<std::string> notes{
        "alone: the gain from this rule over no rules. last: the gain from adding it to all the "
        "others. share: its mean gain over every order of adding the rules; the shares multiply to "
        "the gain of all together. in nodes: its share, measured in nodes."};
    const auto note_if = [&](bool Ablation::*flag, bool state, const std::string& note) {
        if (std::ranges::count(ablations, state, flag) > 0) notes.emplace_back(note);
    };
    note_if(&Ablation::by_round, true, one_instance_note);
    note_if(&Ablation::has_every_subset, false,
            "Shares need every subset of the rules, and some were not run.");
    note_if(&Ablation::has_stops, true,
            "Some searches were stopped at a limit: ≥ means at least, ≤ means at most, and ? "
            "means unknown.");
    if (std::ranges::any_of(ablations, has_withheld_verdict)) {
        notes.emplace_back(
            "A range can exclude 1 and still give no verdict, because with this many comparisons "
            "that could be due to chance. Add instances or rounds.");
    }
    note_if(&Ablation::timed_apart, true, sittings_note(*ablations.front().all_on) + '.');
    note_if(&Ablation::timed_unalike, true, fmt::format("No verdicts: {}.", timed_unalike_reason));
    note_if(&Ablation::has_failures, true,
            "No verdicts, because a search crashed, was wrong or is disputed; `check` "
            "names the rule.");
    return notes;
}

std::string rule_sentence(const std::vector<Ablation>& ablations) {
    if (ablations.empty()) return "";
    const Ablation& ablation = deciding_ablation(ablations);
    std::vector<std::string> clauses;
    for (const Role role : {Role::pays, Role::redundant, Role::costs, Role::unclear}) {
        if (role == Role::redundant) {
            add_redundancies(ablation, clauses);
            continue;
        }
        std::map<std::pair<std::string, std::string>, std::vector<std::string>> rules;
        for (const RuleEffects& rule : ablation.rules) {
            if (rule.role == role) rules[phrases_for(rule)].push_back(rule.rule);
        }
        for (const auto& [phrases, names] : rules) {
            clauses.push_back(listed(names) + ' ' +
                              (names.size() == 1 ? phrases.first : phrases.second));
        }
    }
    const std::string heading = heading_of(ablation, ablations);
    return fmt::format("Of the rules{}: {}.", heading.empty() ? "" : " (" + heading + ")",
                       fmt::join(clauses, "; ")) +
           sentences_across(ablations, ablation);
}

}  // namespace coppice::results
