#include <coppice/results/analysis/axis.hpp>

#include <algorithm>
#include <set>

namespace coppice::results {
namespace {

// Everything that an axis can vary.
Settings coordinates_of(const Method& method) {
    Settings coordinates = method.settings;
    coordinates.insert({{"strategy", method.strategy},
                        {"engine", std::string(method.engine_name())},
                        {"threads", "1"},
                        {simd_setting, "on"},
                        {build_setting, this_build},
                        {"workers", std::to_string(method.workers())}});
    return coordinates;
}

Settings all_but(const std::vector<std::string>& varying, const Method& method) {
    Settings fixed = coordinates_of(method);
    for (const std::string& name : varying) {
        std::erase_if(fixed, [&](const auto& entry) {
            return name == option_prefix ? entry.first.starts_with(name) : entry.first == name;
        });
    }
    return fixed;
}

bool lies_on(const Axis& axis, const Method& method) {
    if (axis == build_axis) return true;
    return (axis.is_parallel ? method.is_parallel() : !method.is_program()) &&
           coordinates_of(method).contains(axis.varies.front());
}

void add_sequential(Peers& peers, const Point& point) {
    const std::vector<std::string> parallelism{"engine", "threads", "depth", "ranks", "workers"};
    const Settings fixed = all_but(parallelism, peers.front()->method);
    for (const Series& series : point.series) {
        const Method& method = series.method;
        if (method.engine != Engine::sequential || all_but(parallelism, method) != fixed) continue;
        peers.insert(peers.begin(), &series);
    }
}

}  // namespace

std::vector<Axis> axes_of(const Run& run) {
    std::vector<Axis> axes{strategy_axis,
                           engine_axis,
                           threads_axis,
                           simd_axis,
                           build_axis,
                           rule_axis,
                           instance_axis,
                           pass_axis,
                           {"depth", {"depth"}, true},
                           {"ranks", {"ranks", "workers"}, true}};
    std::set<std::string> carried;
    for (const Record& record : run.records) {
        for (const auto& [setting, value] : record.method.settings) carried.insert(setting);
    }
    // An option takes such a name if the run has no other use for it.
    const bool has_passes =
        std::ranges::any_of(run.records, [](const Record& one) { return one.passes.has_value(); });
    const auto is_spare = [&](const std::string& name) {
        return name == pass_axis.name ? !has_passes : name == "depth" && !carried.contains(name);
    };
    for (const std::string& setting : carried) {
        const bool is_option = setting.starts_with(option_prefix);
        const std::string name = setting.substr(is_option ? option_prefix.size() : 0);
        const auto namesake = std::ranges::find(axes, name, &Axis::name);
        if (namesake == axes.end()) {
            axes.push_back({name, {setting}});
        } else if (is_option && is_spare(name)) {
            *namesake = {name, {setting}};
        } else if (is_option) {
            axes.push_back({setting, {setting}});
        }
    }
    return axes;
}

std::string name_along(const Axis& axis, const Method& method) {
    if (axis == strategy_axis) return describe_strategy(method);
    if (axis == threads_axis && method.number("ranks") > 1) {
        return method.settings.at("ranks") + 'x' + coordinates_of(method).at("threads");
    }
    return coordinates_of(method).at(lies_on(axis, method) ? axis.varies.front() : "engine");
}

std::vector<Peers> peers_along(const Axis& axis, const Point& point) {
    std::vector<Peers> all;
    std::map<Settings, std::size_t> places;
    const auto is_hidden = [&](const Series& series) {
        return axis.is_overview && (series.is_ablated || series.is_superseded);
    };
    for (const Series& series : point.series) {
        if (!lies_on(axis, series.method) || is_hidden(series)) continue;
        const auto [place, is_new] =
            places.emplace(all_but(axis.varies, series.method), all.size());
        if (is_new) all.emplace_back();
        all[place->second].push_back(&series);
    }
    if (axis.is_parallel) {
        for (Peers& peers : all) add_sequential(peers, point);
    } else if (axis == strategy_axis) {
        // Outside programs race in the plainest setting, which comes first.
        std::ranges::stable_sort(all, {},
                                 [](const Peers& p) { return p[0]->method.is_parallel(); });
        if (all.empty()) all.emplace_back();
        for (const Series& series : point.series) {
            if (series.method.is_program() && !is_hidden(series)) all.front().push_back(&series);
        }
    }
    return all;
}

Peers ladder_of(const Point& point) {
    return peers_along(for_overview(strategy_axis), point).front();
}

}  // namespace coppice::results
