#include <coppice/base/text.hpp>
#include <coppice/results/export/builds.hpp>
#include <coppice/results/export/cells.hpp>
#include <coppice/results/export/sentences.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace coppice::results {
namespace {

// "bitboard at n=12 (time +5.2%)"
std::string describe_with_size(const Comparison& comparison, const Point& point) {
    const double cost = 1 / *comparison.speedup;
    const std::string size = cost >= 2  ? "×" + format_significant(cost, 2)
                             : cost > 1 ? '+' + format_percent(cost - 1)
                                        : "−" + format_percent(1 - cost);
    return fmt::format(
        "{} ({} {}{})", describe_at(comparison.candidate->method.without(build_setting), point),
        comparison.metric->noun, comparison.bound == Bound::exact ? "" : "about ", size);
}

std::string name_of_build(const Series& series) {
    return series.method.is_of_this_build() ? "this build" : series.method.build();
}

}  // namespace

std::string builds_sentence(const Groups& groups) {
    // By the two builds, then by the verdict.
    std::map<std::string, std::map<std::string, std::vector<std::string>>> changes;
    bool have_nodes_changed = false;
    for (const Group& group : groups) {
        for (const Comparison& one : group.comparisons) {
            auto& of_builds =
                changes[name_of_build(*one.baseline) + ", " + name_of_build(*one.candidate)];
            have_nodes_changed = have_nodes_changed || !node_changes_of(one).empty();
            if (one.verdict() == Verdict::unclear) continue;
            of_builds[verdict_word(one.verdict(), *one.metric)].push_back(
                describe_with_size(one, *group.point));
        }
    }
    std::vector<std::string> parts;
    for (const auto& [builds, verdicts] : changes) {
        std::vector<std::string> clauses;
        for (const auto& [word, rows] : verdicts)
            clauses.push_back(fmt::format("is {} for {}", word, listed(rows, 3)));
        parts.push_back(builds + ' ' +
                        (clauses.empty() ? "shows no clear change" : listed(clauses)));
    }
    return fmt::format("Against {}; {}.", fmt::join(parts, "; against "),
                       have_nodes_changed ? "node counts changed, so the search itself is different"
                                          : "no exact node count changed");
}

}  // namespace coppice::results
