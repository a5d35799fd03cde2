#include <coppice/results/plots/kinds.hpp>

#include <algorithm>

namespace coppice::results {

Style PlotInput::style(const Method& method) const {
    return palette.style(results.info.kernel, method.strategy);
}

std::vector<ShownMethod> PlotInput::methods() const {
    std::vector<ShownMethod> shown;
    std::map<std::string, int> variants;  // of each strategy so far, which differ by dashes
    std::vector<std::string> names;
    names.reserve(highlights.methods.size());
    for (const Method& method : highlights.methods) names.push_back(describe(method));
    names = labels_of(names);
    for (const Method& method : highlights.methods) {
        Style own = style(method);
        own.dashes = variants[highlights.methods_are_engines ? "" : method.strategy]++;
        shown.push_back({method, names[shown.size()], own});
    }
    return shown;
}

std::map<std::string, Sample> PlotInput::samples(const Method& method) const {
    std::map<std::string, Sample> all;
    for (const Point& point : results.points) {
        const Series* series = point.find(method);
        if (!series) continue;
        for (const auto& [instance, cell] : series->cells) all[instance] = cell.overall;
    }
    return all;
}

std::string PlotInput::title(const std::string& what, const std::string& where) const {
    return results.info.name + (where.empty() ? "" : ", " + where) + ": " + what;
}

std::string PlotInput::profile_title(const std::string& what) const {
    const auto has_instance = [&](const Series& s) { return s.cells.contains(profile->instance); };
    std::string where;
    for (const Point& point : results.points) {
        if (std::ranges::any_of(point.series, has_instance)) where = point.label;
    }
    return title(what + ", on one instance", where);
}

}  // namespace coppice::results
