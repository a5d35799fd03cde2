#include <coppice/results/analysis/conclusion.hpp>

#include <algorithm>
#include <tuple>

namespace coppice::results {
namespace {

// The best of the candidates that beat the baseline: by the share it solved, then by speedup.
const Comparison* leader_of(const Group& group) {
    const auto best = std::ranges::max_element(group.comparisons, {}, [](const Comparison& one) {
        const double share = static_cast<double>(one.candidate->count(Outcome::solved)) /
                             static_cast<double>(one.candidate->cells.size());
        return std::tuple(one.verdict() == Verdict::faster, share, one.speedup);
    });
    return best->verdict() == Verdict::faster ? &*best : nullptr;
}

// To be the fastest the leader must beat each of the others, which needs no further correction.
std::vector<const Series*> close_rivals_of(const Comparison& leader, const Group& group) {
    std::vector<const Series*> rivals;
    for (const Comparison& other : group.comparisons) {
        const Series& rival = *other.candidate;
        if (&other == &leader || rival.is_disqualified() || other.verdict() == Verdict::slower)
            continue;
        if (rival.count(Outcome::solved) == 0 && other.verdict() != Verdict::faster) continue;
        const Comparison direct = compare_series(rival, *leader.candidate, *leader.metric);
        if (direct.verdict() != Verdict::faster) rivals.push_back(&rival);
    }
    return rivals;
}

}  // namespace

Conclusion conclusion_of(const Group& group) {
    using Kind = Conclusion::Kind;
    if (const Comparison* leader = leader_of(group)) {
        return {Kind::candidate_leads, group.point, *leader, close_rivals_of(*leader, group)};
    }
    const std::vector<Comparison>& all = group.comparisons;
    const Comparison nearest = std::ranges::max(all, {}, [](const Comparison& one) {
        return std::pair(one.speedup && !one.candidate->is_disqualified(), one.speedup);
    });
    if (!nearest.speedup) {
        const bool all_stopped = std::ranges::count(all, 0U, &Comparison::both_stopped) == 0;
        return {all_stopped ? Kind::all_stopped : Kind::no_pairs, group.point, nearest};
    }
    const auto slower = std::ranges::count(all, Verdict::slower, &Comparison::verdict);
    return {slower == std::ssize(all) ? Kind::baseline_wins : Kind::unclear, group.point, nearest};
}

const Group& deciding_group(const Groups& groups, std::string_view strategy) {
    return *std::ranges::max_element(groups, {}, [&](const Group& group) {
        const bool has_interval = std::ranges::any_of(
            group.comparisons, [](const Comparison& one) { return one.interval.has_value(); });
        return std::tuple(group.strategy() == strategy, has_interval, group.point);
    });
}

std::vector<Conclusion> conclusions_across(const Groups& groups, const Group& deciding) {
    std::map<const Point*, const Group*> chosen;  // pointers into one vector, so in its order
    for (const Group& group : groups) {
        const Group*& one = chosen[group.point];
        if (!one || group.baseline->method == deciding.baseline->method) one = &group;
    }
    std::vector<Conclusion> conclusions;
    conclusions.reserve(chosen.size());
    for (const auto& [point, group] : chosen) conclusions.push_back(conclusion_of(*group));
    return conclusions;
}

std::string best_strategy(const Groups& groups) {
    if (groups.empty()) return "";
    const Group& group = deciding_group(groups);
    const Comparison* leader = leader_of(group);
    if (leader) return describe_strategy(leader->candidate->method);
    const Comparison best = std::ranges::max(group.comparisons, {}, &Comparison::speedup);
    const bool is_ahead = best.speedup > 1 && best.candidate_solved >= best.baseline_solved &&
                          !best.candidate->is_disqualified();
    return is_ahead ? describe_strategy(best.candidate->method) : group.strategy();
}

}  // namespace coppice::results
