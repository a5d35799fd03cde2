#include <coppice/base/text.hpp>
#include <coppice/results/export/builds.hpp>
#include <coppice/results/export/cells.hpp>
#include <coppice/results/export/instances.hpp>
#include <coppice/results/export/rules.hpp>
#include <coppice/results/export/sentences.hpp>
#include <coppice/results/export/sweep.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace coppice::results {
namespace {

using Kind = Conclusion::Kind;
using Namer = std::string (*)(const Method&);

// Ratios this close to 1 are not worth a mention.
bool is_level(double ratio) { return ratio > 1 / 1.05 && ratio < 1.05; }

std::string factor(double ratio) { return format_significant(std::max(ratio, 1 / ratio), 2) + "×"; }

// "at least 12× as fast as", or "12× lower in memory than"
std::string speed_phrase(const Comparison& comparison) {
    constexpr std::array hedges{"", "at least ", "at most ", "roughly "};
    const Metric& metric = *comparison.metric;
    return fmt::format(
        "{}{}× {}", hedges[static_cast<int>(comparison.bound)],
        format_significant(*comparison.speedup, supported_digits(comparison.interval)),
        metric == time_metric ? "as fast as" : fmt::format("lower in {} than", metric.noun));
}

// The speedup is the product of two ratios: of the nodes, and of the cost per node.
std::string cause_of(const Comparison& comparison) {
    if (!comparison.ratios[nodes_metric] || !comparison.metric->has_cost_per_node) return "";
    const double nodes = *comparison.ratios[nodes_metric];
    const double cost = *comparison.speedup / nodes;
    const bool is_floor = comparison.bound == Bound::at_least && nodes > 1;
    const std::string how_many = (is_floor ? "at least " : "") + factor(nodes) +
                                 (nodes > 1 ? " fewer nodes" : " as many nodes");
    if (is_level(cost)) return is_level(nodes) ? "" : ", with " + how_many;
    return fmt::format(", with {} at {} {} cost per node",
                       is_level(nodes) ? "about as many nodes" : how_many, factor(cost),
                       cost > 1 ? "lower" : "the");
}

std::string rivals_phrase(const Conclusion& conclusion, Namer name) {
    std::vector<std::string> names(conclusion.close_rivals.size());
    std::ranges::transform(conclusion.close_rivals, names.begin(),
                           [&](const Series* rival) { return name(rival->method); });
    return names.empty() ? "" : ", though not clearly ahead of " + listed(names, 3);
}

std::string no_leader_clause(const Conclusion& conclusion, Namer name, bool opens_sentence) {
    const Comparison& best = conclusion.best;
    const std::string baseline = name(best.baseline->method);
    if (conclusion.kind == Kind::all_stopped) {
        return fmt::format("{} search stopped at a limit; raise it or use smaller instances",
                           opens_sentence ? "Every" : "every");
    }
    if (conclusion.kind == Kind::no_pairs) {
        return fmt::format("{} {} can be compared with those of {}", opens_sentence ? "No" : "no",
                           best.metric->is_time ? "times" : "values", baseline);
    }
    const std::string rival = name(best.candidate->method);
    const std::string ratio = ratio_cell(best, best.speedup);
    const std::string nearest =
        *best.metric == time_metric
            ? fmt::format("({} runs at {} its speed)", rival, ratio)
            : fmt::format("(the {} of {} in {} is {})", best.metric->ratio_name(), rival,
                          best.metric->noun, ratio);
    if (conclusion.kind == Kind::baseline_wins) return baseline + " wins " + nearest;
    return fmt::format("{} clearly beats {} {}", opens_sentence ? "Nothing" : "nothing", baseline,
                       nearest);
}

// Vectors lower the cost per node, and that gain must not be mistaken for pruning.
std::string vectors_clause(const Comparison& comparison) {
    const Series* side = comparison.alone_on_vectors();
    return side ? fmt::format(" (only {} ran on vectors)", describe_strategy(side->method)) : "";
}

std::string strategy_clause(const Conclusion& conclusion) {
    const std::string& label = conclusion.point->label;
    const std::string place = label.empty() ? "" : "At " + label + ", ";
    if (conclusion.kind != Kind::candidate_leads) {
        return place + no_leader_clause(conclusion, describe_strategy, place.empty()) +
               vectors_clause(conclusion.best);
    }
    const Comparison& leader = conclusion.best;
    return fmt::format("{}{} {}{}: {} {}{}{}", place, describe_strategy(leader.candidate->method),
                       conclusion.close_rivals.empty() ? "wins" : "leads",
                       rivals_phrase(conclusion, describe_strategy), speed_phrase(leader),
                       describe_strategy(leader.baseline->method), cause_of(leader),
                       vectors_clause(leader));
}

std::string parallel_name(const Method& method) { return describe_setting(method, " on "); }

std::string parallel_clause(const Conclusion& conclusion) {
    const Namer name = parallel_name;
    if (conclusion.kind != Kind::candidate_leads) return no_leader_clause(conclusion, name, false);
    const Comparison& leader = conclusion.best;
    return fmt::format("{} is {} {}{}", name(leader.candidate->method), speed_phrase(leader),
                       name(leader.baseline->method), rivals_phrase(conclusion, name));
}

std::string parallel_sentence(const Conclusion& conclusion) {
    const std::string& label = conclusion.point->label;
    return fmt::format("{} {}, {}.", label.empty() ? "With" : "At " + label + ", with",
                       describe_strategy(conclusion.best.baseline->method),
                       parallel_clause(conclusion));
}

std::string simd_name(const Method& method) { return fmt::format("simd {}", method.simd()); }

std::string simd_sentence(const Conclusion& conclusion) {
    const Namer name = simd_name;
    const Comparison& best = conclusion.best;
    const std::string& label = conclusion.point->label;
    std::string clause = no_leader_clause(conclusion, name, false);
    if (best.baseline->vector_path == best.candidate->vector_path) {
        clause = "simd made no difference, because the search did not run on vectors";
    } else if (conclusion.kind == Kind::candidate_leads) {
        clause = fmt::format("{} is {} {}", name(best.candidate->method), speed_phrase(best),
                             name(best.baseline->method));
    }
    return fmt::format("{} {}, {}.", label.empty() ? "With" : "At " + label + ", with",
                       describe(best.baseline->method.without(simd_setting)), clause);
}

// Who came out ahead at one point, without the numbers.
std::string outcome_phrase(const Conclusion& conclusion, Namer name) {
    const Comparison& best = conclusion.best;
    if (conclusion.kind == Kind::candidate_leads) {
        return name(best.candidate->method) +
               (conclusion.close_rivals.empty() ? " wins" : " leads");
    }
    if (conclusion.kind == Kind::baseline_wins) return name(best.baseline->method) + " wins";
    if (conclusion.kind == Kind::unclear)
        return "nothing clearly beats " + name(best.baseline->method);
    return conclusion.kind == Kind::all_stopped ? "every search stopped" : "nothing is comparable";
}

Outcomes outcomes_of(const std::vector<Conclusion>& sweep, Namer name) {
    Outcomes outcomes;
    for (const Conclusion& one : sweep) outcomes.emplace_back(one.point, outcome_phrase(one, name));
    return outcomes;
}

std::string sweep_sentences(const CaseAnalysis& analysis) {
    const std::string text =
        sweep_sentence(outcomes_of(analysis.sweep_on_strategies, describe_strategy));
    return text + sweep_sentence(outcomes_of(analysis.sweep_on_parallel, parallel_name),
                                 text.empty() ? "Across the sweep" : "In parallel");
}

std::string nothing_compared_sentence(const CaseResults& results) {
    if (results.points.empty()) return "Nothing has been measured yet.";
    const std::vector<Series>& series = results.points.back().series;
    if (series.size() > 1) return "There is nothing to compare along this axis.";
    const std::vector<const Sample*> runs = runs_of(series[0]);
    return fmt::format(
        "There is nothing to compare: only {} was run, and it solved {} of {}.",
        describe(series[0].method), count_solved(runs),
        counted(runs.size(), runs.size() > series[0].cells.size() ? "run" : "instance"));
}

std::string deciding_sentences(const CaseAnalysis& analysis) {
    const std::optional<Conclusion>& parallel = analysis.on_parallel;
    if (!analysis.on_strategies) {
        return parallel ? parallel_sentence(*parallel)
                        : nothing_compared_sentence(*analysis.results);
    }
    const std::string first = strategy_clause(*analysis.on_strategies);
    if (!parallel) return first + '.';
    if (!analysis.parallel_is_of_leader) return first + ". " + parallel_sentence(*parallel);
    return first + "; in parallel, " + parallel_clause(*parallel) + '.';
}

// Of the comparisons that pass the test, each name once.
std::string candidates_where(const std::vector<Comparison>& comparisons, const auto& test) {
    std::vector<std::string> names;
    for (const Comparison& comparison : comparisons) {
        if (!std::invoke(test, comparison)) continue;
        std::string name = describe(comparison.candidate->method);
        if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
    }
    return listed(names, 3);
}

std::string reason_for_doubt(const Comparison& comparison) {
    const bool is_own = &comparison.leader() == comparison.candidate;
    const std::string leader =
        is_own ? "it is ahead, but" : describe(comparison.baseline->method) + " is ahead, but";
    switch (comparison.doubt) {
        case Doubt::failures: return leader + " crashed or answered wrongly";
        case Doubt::disputes: return leader + " gave an answer that is disputed";
        case Doubt::solved_fewer: return leader + " solved fewer instances";
        case Doubt::own_limits:
            return "the lead could vanish if the stopped searches had been allowed to finish";
        case Doubt::hold_ups:
            return "a few timings delayed by the machine could explain the lead; add rounds";
        case Doubt::many_comparisons:
            return "with this many comparisons, the lead could be due to chance; add instances or "
                   "rounds";
        case Doubt::none: break;
    }
    return "";
}

bool has_finished_search(const Point& point) {
    return std::ranges::any_of(point.series,
                               [](const Series& one) { return one.count(Outcome::solved) > 0; });
}

}  // namespace

std::string describe_setting(const Method& method, std::string_view joint) {
    if (!method.is_parallel()) return std::string(method.engine_name());
    return describe_engine(method).append(joint) + describe_workers(method);
}

std::string describe_at(const Method& method, const Point& point) {
    return describe(method) + (point.label.empty() ? "" : " at " + point.label);
}

std::string conclusion_text(const CaseAnalysis& analysis) {
    if (analysis.by_instance || !analysis.passes.empty()) return "";
    std::vector<std::string> parts;
    if (analysis.shows_builds()) parts.push_back(builds_sentence(analysis.groups));
    if (analysis.on_simd)
        parts.push_back(simd_sentence(*analysis.on_simd) +
                        sweep_sentence(outcomes_of(analysis.sweep_on_simd, simd_name)));
    if (!analysis.ablations.empty()) parts.push_back(rule_sentence(analysis.ablations));
    if (parts.empty() || analysis.on_strategies || analysis.on_parallel) {
        parts.insert(parts.begin(), deciding_sentences(analysis) + sweep_sentences(analysis));
    }
    if (!analysis.quality.empty()) {
        if (std::ranges::none_of(analysis.results->points, has_finished_search)) {
            parts.front() = "No search finished.";
        }
        parts.push_back(quality_sentence(analysis.quality));
    }
    return fmt::to_string(fmt::join(parts, " "));
}

std::string sittings_note(const Series& series) {
    return fmt::format(
        "Times from different sittings (before and after --extend) were not interleaved, so their "
        "ranges are widened by {} to allow for drift",
        format_percent(series.drift - 1));
}

std::vector<std::string> notes_on(const std::vector<Comparison>& comparisons, bool are_two_runs) {
    std::vector<std::string> notes;
    const auto note_if = [&](bool (*test)(const Comparison&), const char* note) {
        if (std::ranges::any_of(comparisons, test)) notes.emplace_back(note);
    };
    note_if([](const Comparison& c) { return c.by_round && c.pairs > 0; }, one_instance_note);
    note_if(
        [](const Comparison& c) { return c.pairs == 1; },
        "A single pair of measurements gives no range and no verdict; add instances or rounds.");
    note_if([](const Comparison& c) { return c.censored > 0; },
            "A search stopped at a limit gives only a bound: ≥ means at least, ≤ means at most, "
            "and ≥≤ means that the true value may be higher or lower.");

    const auto note_pairs = [&](std::size_t Comparison::*count, const char* what) {
        std::size_t pairs = 0;
        for (const Comparison& comparison : comparisons) pairs += comparison.*count;
        if (pairs == 0) return;
        notes.push_back(fmt::format("{}: {} for {}.", what, counted(pairs, "pair"),
                                    candidates_where(comparisons, count)));
    };
    note_pairs(&Comparison::both_stopped, "Left out because both searches hit a limit");
    note_pairs(&Comparison::tied,
               "Counted as 1× because both searches hit a limit that another row did not");
    note_pairs(&Comparison::failed, "Left out because a search crashed or answered wrongly");
    const std::string unranked = candidates_where(comparisons, &Comparison::lacks_instances);
    if (!unranked.empty()) {
        notes.push_back(
            "Based on fewer instances than the other rows, so not comparable: " + unranked + '.');
    }

    const std::string apart = candidates_where(comparisons, &Comparison::timed_apart);
    if (!apart.empty() && !are_two_runs)
        notes.push_back(sittings_note(*comparisons[0].baseline) + ": " + apart + '.');

    const std::string unalike = candidates_where(comparisons, &Comparison::timed_unalike);
    if (!unalike.empty())
        notes.push_back(fmt::format("No verdict on the short searches of {}: {}.", unalike,
                                    timed_unalike_reason));

    const std::string lopsided = candidates_where(comparisons, &Comparison::alone_on_vectors);
    if (!lopsided.empty()) {
        notes.push_back(
            fmt::format("Only one side ran on vectors in the comparison of {}.{}", lopsided,
                        are_two_runs ? "" : " Run with --simd off to compare without vectors."));
    }

    std::set<std::pair<Doubt, std::string>> doubts;
    for (const Comparison& one : comparisons) {
        if (one.doubt != Doubt::none) doubts.emplace(one.doubt, reason_for_doubt(one));
    }
    for (const auto& doubt : doubts) {
        const auto has_it = [&](const Comparison& one) {
            return reason_for_doubt(one) == doubt.second;
        };
        notes.push_back(fmt::format("No verdict on {}: {}.", candidates_where(comparisons, has_it),
                                    doubt.second));
    }
    return notes;
}

}  // namespace coppice::results
