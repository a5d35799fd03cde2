// What a search costs. The statistics work on any row of this table.
#pragma once

#include <coppice/base/units.hpp>
#include <coppice/results/model/record.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace coppice::results {

// Less is better. For a search that was stopped, the value is a lower bound.
struct Metric {
    std::string_view name;
    std::string_view label;  // for the axis of a plot
    std::optional<double> (*value_in)(const Measurement&);
    std::string (*format)(double value, int digits);
};

template <auto field>
std::optional<double> field_of(const Measurement& measurement) {
    return measurement.*field;
}

inline constexpr auto all_metrics = std::to_array<Metric>({
    {"time", "time for one search", field_of<&Measurement::seconds>, format_seconds},
    {"cpu", "CPU time for one search", field_of<&Measurement::cpu_seconds>, format_seconds},
    {"memory", "peak memory", field_of<&Measurement::peak_memory_bytes>,
     [](double bytes, int /*digits*/) { return format_bytes(bytes); }},
    {"nodes", "nodes entered", field_of<&Measurement::nodes>,
     [](double count, int /*digits*/) { return format_count(count); }},
});

inline constexpr const Metric& time_metric = all_metrics[0];
inline constexpr const Metric& nodes_metric = all_metrics[3];

// A value for each row of `all_metrics`.
template <class T>
class PerMetric {
public:
    T& operator[](const Metric& metric) { return values_[&metric - all_metrics.data()]; }
    const T& operator[](const Metric& metric) const {
        return values_[&metric - all_metrics.data()];
    }

private:
    std::array<T, all_metrics.size()> values_{};
};

}  // namespace coppice::results
