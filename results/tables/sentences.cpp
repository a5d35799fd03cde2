#include <coppice/results/tables/cells.hpp>
#include <coppice/results/tables/sentences.hpp>
#include <coppice/results/tables/text.hpp>
#include <coppice/results/units.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace coppice::results {
namespace {

using Namer = std::function<std::string(const Method&)>;

// Ratios this close to 1 are not worth a mention.
bool is_level(double ratio) { return ratio > 1 / 1.05 && ratio < 1.05; }

std::string factor(double ratio) { return format_significant(std::max(ratio, 1 / ratio), 2) + "×"; }

// The speedup is the product of two ratios: of nodes, and of the time a node takes.
std::string cause_of(const Comparison& comparison) {
    if (!comparison.node_ratio) return "";
    const double nodes = *comparison.node_ratio;
    const double cost = *comparison.speedup / nodes;
    const bool is_floor = comparison.bound == Bound::at_least && nodes > 1;
    const std::string how_many = (is_floor ? "at least " : "") + factor(nodes) +
                                 (nodes > 1 ? " fewer nodes" : " as many nodes");
    const std::string how_dear = factor(cost) + (cost > 1 ? " cheaper" : " dearer");
    if (is_level(nodes))
        return is_level(cost) ? "" : fmt::format(", as its nodes are {}", how_dear);
    if (is_level(cost)) return ", with " + how_many;
    return fmt::format(", with {}, each {}", how_many, how_dear);
}

std::string rivals_phrase(const Contest& contest, const Comparison& leader, const Namer& name) {
    std::vector<std::string> names;
    for (const Series* rival : close_rivals(contest, leader)) names.push_back(name(rival->method));
    return listed(names, 3);
}

// When no candidate beat the baseline.
std::string stalemate(const Contest& contest, const Namer& name) {
    const std::string baseline = name(contest.baseline->method);
    const auto& all = contest.comparisons;
    const Comparison& best = *std::ranges::max_element(all, {}, [](const Comparison& comparison) {
        return std::pair(comparison.speedup && !comparison.candidate->disqualified,
                         comparison.speedup);
    });
    if (!best.speedup) {
        const auto both_stopped = [](const Comparison& c) { return c.both_stopped > 0; };
        return std::ranges::all_of(all, both_stopped)
                   ? "every search stopped at a limit, so raise it or use smaller instances"
                   : fmt::format("no time can be set against one of {}", baseline);
    }
    const bool wins = std::ranges::all_of(
        all, [](const Comparison& comparison) { return comparison.verdict == Verdict::slower; });
    return fmt::format("{} ({} runs at {} its speed)",
                       wins ? baseline + " wins" : "nothing clearly beats " + baseline,
                       name(best.candidate->method), ratio_cell(best, best.speedup));
}

std::string_view explain(Doubt doubt) {
    switch (doubt) {
        case Doubt::failures: return "the side that is ahead crashed or answered wrongly";
        case Doubt::solved_fewer: return "the side that is ahead solved fewer instances";
        case Doubt::own_limits: return "the lead could vanish if stopped searches had run on";
        case Doubt::many_comparisons:
        case Doubt::none: break;
    }
    return "among this many comparisons it could be chance; add instances or rounds";
}

using Comparisons = std::vector<const Comparison*>;
using Test = std::function<bool(const Comparison&)>;

std::string candidates_where(const Comparisons& comparisons, const Test& holds) {
    std::vector<std::string> names;
    for (const Comparison* comparison : comparisons) {
        if (!holds(*comparison)) continue;
        std::string name = describe(comparison->candidate->method);
        if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
    }
    return listed(names, 3);
}

}  // namespace

std::string describe(const Method& method) {
    if (!is_parallel(method)) return method.strategy;
    return fmt::format("{} ({})", method.strategy, describe_setting(method));
}

std::string speed_phrase(const Comparison& comparison) {
    const char* const hedge = comparison.bound == Bound::at_least  ? "at least "
                              : comparison.bound == Bound::at_most ? "at most "
                              : comparison.bound == Bound::mixed   ? "roughly "
                                                                   : "";
    return fmt::format("{}{}× as fast as", hedge,
                       format_significant(*comparison.speedup, supported_digits(comparison)));
}

std::string strategy_clause(const Contest& contest) {
    const Comparison* leader = leader_of(contest);
    if (!leader) return stalemate(contest, &Method::strategy);
    const std::string& name = leader->candidate->method.strategy;
    const std::string rivals = rivals_phrase(contest, *leader, &Method::strategy);
    return fmt::format("{} {}: {} {}{}", name,
                       rivals.empty() ? "wins" : "leads, though not clearly ahead of " + rivals,
                       speed_phrase(*leader), contest.baseline->method.strategy, cause_of(*leader));
}

std::string parallel_clause(const Contest& contest) {
    const Namer name = [](const Method& method) {
        return replaced(describe_setting(method), ", ", " on ");
    };
    const Comparison* leader = leader_of(contest);
    if (!leader) return stalemate(contest, name);
    const std::string rivals = rivals_phrase(contest, *leader, name);
    return fmt::format("{} is {} {}{}", name(leader->candidate->method), speed_phrase(*leader),
                       name(contest.baseline->method),
                       rivals.empty() ? "" : ", though not clearly ahead of " + rivals);
}

std::string lone_clause(const Point& point) {
    if (point.series.size() > 1) return "nothing varies along this axis";
    const Series& series = point.series.front();
    return fmt::format("only {} was run, and it solved {} of {}", describe(series.method),
                       summarise(series).solved, counted(series.cells.size(), "instance"));
}

std::vector<std::string> notes_on(const Comparisons& comparisons) {
    std::vector<std::string> notes;
    const auto note = [&](const Test& holds, const std::string& text) {
        const std::string names = candidates_where(comparisons, holds);
        if (!names.empty()) notes.push_back(replaced(text, "{}", names));
    };
    note([](const Comparison& c) { return c.by_round && c.pairs > 0; },
         "With one instance the rounds are the pairs: the result holds for that instance only.");
    note([](const Comparison& c) { return c.pairs == 1; },
         "One pair gives no interval and no verdict: add instances or rounds.");
    note(
        [](const Comparison& c) { return c.censored > 0; },
        "Searches stopped at a limit give bounds: ≥ at least, ≤ at most, ≥≤ could err either way.");

    std::size_t both_stopped = 0;
    std::size_t failed = 0;
    for (const Comparison* comparison : comparisons) {
        both_stopped += comparison->both_stopped;
        failed += comparison->failed;
    }
    note([](const Comparison& c) { return c.both_stopped > 0; },
         "Left out as both sides stopped: " + counted(both_stopped, "pair") + ", of {}.");
    note([](const Comparison& c) { return c.failed > 0; },
         "Left out for a crash or a wrong answer on either side: " + counted(failed, "pair") +
             ", of {}.");
    for (const Doubt doubt :
         {Doubt::failures, Doubt::solved_fewer, Doubt::own_limits, Doubt::many_comparisons}) {
        note([&](const Comparison& c) { return c.doubt == doubt; },
             fmt::format("No verdict on {{}}: {}.", explain(doubt)));
    }
    return notes;
}

}  // namespace coppice::results
