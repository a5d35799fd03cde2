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
        Standing standing = Standing::sound;
        for (const Point& point : results.points) {
            if (const Series* series = point.find(method)) standing = series->standing;
        }
        shown.push_back({method, names[shown.size()] + mark_of(standing), own});
    }
    return shown;
}

std::map<std::string, const Cell*> PlotInput::cells(const Method& method) const {
    std::map<std::string, const Cell*> all;
    for (const Point& point : results.points) {
        const Series* series = point.find(method);
        if (!series) continue;
        for (const auto& [instance, cell] : series->cells) all[instance] = &cell;
    }
    return all;
}

std::map<std::string, Sample> PlotInput::samples(const Method& method) const {
    std::map<std::string, Sample> all;
    for (const auto& [instance, cell] : cells(method)) all[instance] = cell->overall;
    return all;
}

std::map<std::string, double> PlotInput::solved_values(const Method& method) const {
    std::map<std::string, double> values;
    for (const auto& [instance, sample] : samples(method)) {
        const std::optional<double> value = sample.values[metric];
        if (value && !sample.is_stopped()) values[instance] = *value;
    }
    return values;
}

Scale PlotInput::scale_of(const Metric& shown, std::vector<double> values) const {
    const bool has_limit = shown == time_metric && results.info.time_limit > 0;
    const auto limit = has_limit ? std::optional(results.info.time_limit) : std::nullopt;
    const auto is_near = [&](double time) { return time > *limit / 3; };
    if (limit && std::ranges::any_of(values, is_near)) values.push_back(*limit);
    Scale scale = log_scale(shown, values);
    scale.limit = limit;
    return scale;
}

std::optional<Method> PlotInput::in_baseline_build(const Method& method) const {
    for (const Group& group : highlights.builds) {
        const Method& baseline = group.baseline->method;
        if (baseline.without(build_setting) == method.without(build_setting)) return baseline;
    }
    return std::nullopt;
}

Frame PlotInput::title(const std::string& what, const std::string& where) const {
    if (!look.has_title || look.fits_column) return {"", look.fits_column};
    return {results.info.name + (where.empty() ? "" : ", " + where) + ": " + what};
}

Frame PlotInput::profile_title(const std::string& what) const {
    const auto has_instance = [&](const Series& s) { return s.cells.contains(profile->instance); };
    std::string where;
    for (const Point& point : results.points) {
        if (std::ranges::any_of(point.series, has_instance)) where = point.label;
    }
    return title(what + ", on one instance", where);
}

}  // namespace coppice::results
