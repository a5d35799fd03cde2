#include <coppice/base/text.hpp>
#include <coppice/results/export/cells.hpp>
#include <coppice/results/export/changes.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace coppice::results {
namespace {

// "bitboard at n=12 (time +5.2%)"
std::string describe_with_size(const Change& change) {
    const Comparison& comparison = change.comparison;
    const double cost = 1 / *comparison.speedup;
    const std::string size = cost >= 2  ? "×" + format_significant(cost, 2)
                             : cost > 1 ? '+' + format_percent(cost - 1)
                                        : "−" + format_percent(1 - cost);
    return fmt::format(
        "{} ({} {}{})",
        describe_at(comparison.candidate->method.without(build_setting), *change.point),
        comparison.metric->noun, comparison.bound == Bound::exact ? "" : "about ", size);
}

// "is faster for a and b", "now fails for c"
struct Clauses {
    const std::vector<Change>& changes;
    std::string (*name)(const Change&);
    std::vector<std::string> texts;

    void add(const std::string& what, const auto& test) {
        std::vector<std::string> names;
        for (const Change& change : changes) {
            if (test(change)) names.push_back(name(change));
        }
        if (!names.empty()) texts.push_back(what + " for " + listed(names, 3));
    }

    void add_verdicts(const auto& is_meant) {
        for (const Verdict verdict : {Verdict::faster, Verdict::slower}) {
            add("is " + verdict_word(verdict, *changes.front().comparison.metric),
                [&](const Change& c) {
                    const bool fails_gate = verdict == Verdict::slower && c.judgement.is_slower;
                    return is_meant(c) && (c.comparison.verdict() == verdict || fails_gate);
                });
        }
    }

    void add_loss(const std::string& what, Loss loss) {
        add(what, [=](const Change& c) { return c.judgement.losses.contains(loss); });
    }
};

const char* nodes_clause(const std::vector<Change>& changes) {
    const bool are_same =
        std::ranges::all_of(changes, [](const Change& c) { return c.node_changes.empty(); });
    return are_same ? "no exact node count changed"
                    : "node counts changed, so the search itself is different";
}

}  // namespace

std::string describe_at(const Method& method, const Point& point) {
    return describe(method) + (point.label.empty() ? "" : " at " + point.label);
}

std::string describe(const Change& change) {
    return describe_at(change.comparison.candidate->method, *change.point);
}

std::string changes_sentence(const CaseChanges& changes, const std::string& subject) {
    Clauses clauses{changes.changes, describe};
    clauses.add_verdicts([](const Change& /*change*/) { return true; });
    clauses.add_loss("gives a different answer", Loss::answer_changed);
    clauses.add_loss("now fails", Loss::fails);
    clauses.add_loss("now runs out of memory", Loss::out_of_memory);
    clauses.add_loss("now stops at a limit", Loss::stopped);
    clauses.add_loss("lacks measurements", Loss::missing);
    const Metric& metric = *changes.changes.front().comparison.metric;
    const std::string unchanged = metric == time_metric
                                      ? "No time clearly changed"
                                      : fmt::format("No clear change in {}", metric.noun);
    return fmt::format("{}; {}.",
                       clauses.texts.empty() ? unchanged : subject + ' ' + listed(clauses.texts),
                       nodes_clause(changes.changes));
}

std::string builds_sentence(const std::vector<Change>& changes) {
    const auto pair_of = [](const Change& c) {
        return std::pair(c.comparison.baseline->method.build(),
                         c.comparison.candidate->method.build());
    };
    const auto spelt = [](const std::string& build) {
        return build == this_build ? "this build" : build;
    };
    std::vector<std::string> parts;
    for (auto change = changes.begin(); change != changes.end(); ++change) {
        const auto builds = pair_of(*change);
        if (std::ranges::find(changes, builds, pair_of) != change) continue;
        Clauses clauses{changes, describe_with_size};
        clauses.add_verdicts([&](const Change& c) { return pair_of(c) == builds; });
        parts.push_back(
            fmt::format("{} {}, {} {}", parts.empty() ? "Against" : "against", spelt(builds.first),
                        spelt(builds.second),
                        clauses.texts.empty() ? "shows no clear change" : listed(clauses.texts)));
    }
    return fmt::format("{}; {}.", fmt::join(parts, "; "), nodes_clause(changes));
}

}  // namespace coppice::results
