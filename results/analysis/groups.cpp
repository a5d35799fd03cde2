#include <coppice/results/analysis/groups.hpp>

#include <algorithm>
#include <set>

namespace coppice::results {
namespace {

// Chooses each set of peers' baseline.
struct BaselineRule {
    const Axis& axis;
    const Metric& metric;
    const CaseResults& results;
    const std::optional<std::string>& asked;

    const Series* named(const Peers& peers, const std::string& name) const {
        auto found = std::ranges::find_if(
            peers, [&](const Series* series) { return name_along(axis, series->method) == name; });
        if (found == peers.end() && axis == strategy_axis) {
            found = std::ranges::find_if(
                peers, [&](const Series* series) { return series->method.strategy == name; });
        }
        return found == peers.end() ? nullptr : *found;
    }

    std::string usual_name() const {
        if (axis == strategy_axis) return results.info.baseline;
        return axis == build_axis ? results.baseline_build.value_or("") : "off";
    }

    // Null if none has the name that was asked for.
    const Series* choose(const Peers& peers) const {
        const Series* usual = named(peers, usual_name());
        if (asked) {
            if (const Series* series = named(peers, *asked)) return series;
            if (axis == threads_axis && asked == "1") return named(peers, "sequential");
            return asked == "baseline" ? usual : nullptr;
        }
        if (usual) return usual;
        if (axis == build_axis && peers.size() > 1) return peers[1];  // this build comes first
        const auto measured = std::ranges::find_if(
            peers, [&](const Series* series) { return mean_of(*series, metric).count() > 0; });
        return measured == peers.end() ? peers.front() : *measured;
    }
};

// If the rows share none yet, each is left with what it has.
Instances shared_instances(const Series& baseline, const Peers& candidates) {
    Instances any;
    Instances shared;
    for (const auto& cell : baseline.cells) {
        const auto has_it = [&](const Series* other) { return other->cells.contains(cell.first); };
        any.insert(cell.first);
        if (std::ranges::all_of(candidates, has_it)) shared.insert(cell.first);
    }
    if (!shared.empty()) return shared;
    for (const Series* other : candidates) {
        for (const auto& cell : other->cells) any.insert(cell.first);
    }
    return any;
}

// Peers that share a baseline, as those with a sequential search do, make one group.
void add_groups(Groups& groups, const Point& point, const BaselineRule& rule) {
    // Pointers into one vector, so in the point's order.
    std::map<const Series*, std::set<const Series*>> candidates;
    for (const Peers& peers : peers_along(rule.axis, point)) {
        const Series* baseline = rule.choose(peers);
        for (const Series* series : peers) {
            if (baseline && series != baseline) candidates[baseline].insert(series);
        }
    }
    for (const auto& [baseline, others] : candidates) {
        const Peers rows(others.begin(), others.end());
        const Instances instances = shared_instances(*baseline, rows);
        groups.push_back(
            {&point, baseline, compare_rows(*baseline, rows, instances, rule.metric), instances});
    }
}

}  // namespace

Groups groups_along(const Axis& axis, const CaseResults& results, const Metric& metric,
                    const std::optional<std::string>& baseline) {
    Groups groups;
    for (const Point& point : results.points) {
        add_groups(groups, point, {axis, metric, results, baseline});
    }
    std::vector<Comparison*> comparisons;
    for (Group& group : groups) {
        for (Comparison& comparison : group.comparisons) comparisons.push_back(&comparison);
    }
    correct_together(comparisons);
    return groups;
}

}  // namespace coppice::results
