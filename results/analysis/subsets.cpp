#include <coppice/results/analysis/subsets.hpp>

#include <algorithm>

namespace coppice::results {
namespace {

Method without_rules(Method method) {
    for (const std::string& rule : method.rules)
        method.settings.erase(std::string(option_prefix) + rule);
    return method;
}

bool is_off(const std::string& rule, const Series& series) {
    return std::ranges::count(series.method.rules_off(), rule) > 0;
}

Subsets subsets_of(const std::vector<const Series*>& peers, const std::vector<std::string>& known) {
    Subsets subsets;
    for (const auto& option : peers.front()->method.options()) {
        const auto off = std::ranges::count_if(
            peers, [&](const Series* series) { return is_off(option.first, *series); });
        if (off > 0 && off < std::ssize(peers)) subsets.rules.push_back(option.first);
    }
    if (subsets.rules.size() > 64) return {};
    std::ranges::stable_sort(
        subsets.rules, {}, [&](const std::string& rule) { return std::ranges::find(known, rule); });
    for (const Series* series : peers) {
        RuleSet on = 0;
        for (std::size_t i = 0; i < subsets.rules.size(); ++i) {
            if (!is_off(subsets.rules[i], *series)) on |= RuleSet{1} << i;
        }
        subsets.series[on] = series;
    }
    return subsets;
}

}  // namespace

std::vector<Subsets> subsets_among(const std::vector<Series>& series,
                                   const std::vector<std::string>& known) {
    std::vector<std::vector<const Series*>> groups;
    std::map<Method, std::size_t> places;
    for (const Series& one : series) {
        const auto [place, is_new] = places.emplace(without_rules(one.method), groups.size());
        if (is_new) groups.emplace_back();
        groups[place->second].push_back(&one);
    }
    std::vector<Subsets> all;
    for (const std::vector<const Series*>& peers : groups) {
        Subsets subsets = subsets_of(peers, known);
        if (subsets.rules.empty()) continue;
        if (subsets.series.contains(0) && subsets.series.contains(subsets.all())) {
            all.push_back(std::move(subsets));
        }
    }
    return all;
}

}  // namespace coppice::results
