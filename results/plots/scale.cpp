#include <coppice/base/units.hpp>
#include <coppice/results/plots/figure.hpp>
#include <coppice/results/plots/gnuplot.hpp>
#include <coppice/results/plots/scale.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace coppice::results {
namespace {

constexpr std::size_t most_ticks = 6;

// "2.50 ms" is "2.5 ms": a tick is exact, so its zeros say nothing.
std::string without_zeros(std::string text) {
    if (text.find('.') == std::string::npos) return text;
    const std::size_t end = std::min(text.find_first_not_of("-0123456789."), text.size());
    std::size_t last = text.find_last_not_of('0', end - 1);
    if (text[last] == '.') --last;
    return text.erase(last + 1, end - last - 1);
}

std::vector<double> round_values(double low, double high, const std::vector<double>& mantissas,
                                 int stride) {
    std::vector<double> values;
    for (int power = static_cast<int>(std::floor(std::log10(low))); std::pow(10, power) <= high;
         ++power) {
        for (const double mantissa : mantissas) {
            const double value = mantissa * std::pow(10, power);
            if (power % stride == 0 && value >= low && value <= high) values.push_back(value);
        }
    }
    return values;
}

// The densest round values that leave room for their labels.
std::vector<double> log_ticks(double low, double high) {
    std::vector<double> ticks = round_values(low, high, {1, 2, 5}, 1);
    if (ticks.size() > most_ticks) ticks = round_values(low, high, {1, 3}, 1);
    for (int stride = 1; ticks.size() > most_ticks; ++stride) {
        ticks = round_values(low, high, {1}, stride);
    }
    return ticks;
}

std::string limit_line(const Scale& scale, char axis) {
    if (scale.limit <= scale.low || scale.limit >= scale.high) return "";
    return fmt::format(
        axis == 'x'
            ? fmt::runtime("set arrow from first {0:.9g}, graph 0 to first {0:.9g}, graph 1 {1}\n"
                           "set label 'limit' at first {0:.9g}, graph 1 center offset 0, 0.4 {2}\n")
            : fmt::runtime(
                  "set arrow from graph 0, first {0:.9g} to graph 1, first {0:.9g} {1}\n"
                  "set label 'limit' at graph 0, first {0:.9g} left offset 0.5, 0.5 {2}\n"),
        *scale.limit, "nohead dashtype (4,4) linecolor rgb '#777777'", "textcolor rgb '#555555'");
}

}  // namespace

std::string spell_seconds(double seconds) {
    return seconds >= 100 ? spell_number(seconds) + " s" : without_zeros(format_seconds(seconds));
}

std::string spell_number(double number) {
    return std::abs(number) < 1e4 ? fmt::format("{:g}", number)
                                  : without_zeros(format_count(number));
}

std::string spell_ratio(double ratio) { return spell_number(ratio) + "×"; }

Scale log_scale(std::string label, const std::vector<double>& values, const Spelling& spell) {
    const double least = values.empty() ? 1 : std::ranges::min(values);
    const double most = values.empty() ? 10 : std::ranges::max(values);
    // A span of five always holds two ticks.
    const double padding = std::max(std::pow(most / least, 0.06), std::sqrt(5.5 * least / most));
    Scale scale{std::move(label), true, least / padding, most * padding};
    for (const double at : log_ticks(scale.low, scale.high)) scale.ticks.push_back({at, spell(at)});
    return scale;
}

Scale log_scale(const Metric& metric, const std::vector<double>& values) {
    return log_scale(std::string(metric.label), values, [&](double at) {
        // A round number of seconds is no round number of minutes, and a tick may lie below 1.
        if (metric.format == format_seconds) return spell_seconds(at);
        return at < 1 ? spell_number(at) : without_zeros(metric.format(at, 3));
    });
}

Scale scale_from_zero(std::string label, double highest, const Spelling& spell,
                      double finest_step) {
    highest = std::max({highest, finest_step, 1e-9});
    const double least_step = std::max(highest / most_ticks, finest_step);
    const double step = round_values(least_step, 10 * least_step, {1, 2, 5}, 1).front();
    Scale scale{std::move(label), false, 0, highest * 1.05};
    for (int i = 0; i * step <= scale.high; ++i) scale.ticks.push_back({i * step, spell(i * step)});
    return scale;
}

Scale scale_around(std::string label, const std::vector<double>& values, bool are_whole) {
    const auto [least, most] = std::ranges::minmax(values);
    const double finest = are_whole || most == 0 ? 1 : std::abs(most) * 1e-6;
    const double span = std::max({most - least, finest, std::abs(most) * 1e-13});
    const double least_step = std::max(span / most_ticks, are_whole ? 1.0 : 0.0);
    const double step = round_values(least_step, 10 * least_step, {1, 2, 5}, 1).front();
    Scale scale{std::move(label), false, least - span / 20, most + span / 20};
    for (auto i = static_cast<std::int64_t>(std::ceil(scale.low / step)); i * step <= scale.high;
         ++i) {
        scale.ticks.push_back(
            {i * step, fmt::format(fmt::runtime(are_whole ? "{:.0f}" : "{:.10g}"), i * step)});
    }
    return scale;
}

Scale thinned(Scale scale, int pixels) {
    const auto position = [&](double value) { return scale.logarithmic ? std::log(value) : value; };
    const double span = position(scale.high) - position(scale.low);
    double free_from = -pixels;
    std::erase_if(scale.ticks, [&](const Tick& tick) {
        const double centre = (position(tick.at) - position(scale.low)) / span * pixels;
        const double half = text_width(tick.text) / 2.0 + 3;
        if (centre - half < free_from) return true;
        free_from = centre + half;
        return false;
    });
    return scale;
}

Scale scale_through(std::string label, std::vector<double> values) {
    std::ranges::sort(values);
    const bool logarithmic = values.front() > 0 && values.back() / values.front() > 12;
    const auto position = [&](double value) { return logarithmic ? std::log(value) : value; };
    const auto value_at = [&](double at) { return logarithmic ? std::exp(at) : at; };
    const double first = position(values.front());
    const double last = position(values.back());
    const double span = last > first ? last - first : std::max(1.0, std::abs(last));
    Scale scale{std::move(label), logarithmic, value_at(first - span / 16),
                value_at(last + span / 16)};
    for (const double value : values) scale.ticks.push_back({value, spell_number(value)});
    return thinned(std::move(scale), 420);
}

std::string settings_of(const Scale& scale, char axis) {
    std::vector<std::string> ticks;
    ticks.reserve(scale.ticks.size());
    for (const Tick& tick : scale.ticks)
        ticks.push_back(fmt::format("'{}' {:.15g}", tick.text, tick.at));
    return limit_line(scale, axis) +
           fmt::format(
               "set {0}range [{1:.15g}:{2:.15g}]; {3} logscale {0}\nset {0}label {4}\n{5}\n", axis,
               scale.low, scale.high, scale.logarithmic ? "set" : "unset",
               gnuplot_text(scale.label),
               ticks.empty() ? fmt::format("unset {}tics", axis)
                             : fmt::format("set {}tics ({})", axis, fmt::join(ticks, ", ")));
}

}  // namespace coppice::results
