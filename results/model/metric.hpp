// What a search costs. The statistics work on any row of this table.
#pragma once

#include <coppice/base/units.hpp>
#include <coppice/results/model/record.hpp>

#include <array>
#include <cctype>
#include <optional>
#include <string>
#include <string_view>

namespace coppice::results {

// Less is better. For a search that was stopped, the value is a lower bound.
struct Metric {
    std::string_view name;
    std::string_view noun;   // for headers and sentences
    std::string_view label;  // for the axis of a plot
    std::optional<double> (*value_in)(const Measurement&);
    std::string (*format)(double value, int digits);

    bool is_time = false;                       // so the machine's drift and hold-ups show in it
    bool has_cost_per_node = false;             // which explains a gain, with the number of nodes
    bool (*is_exact)(const Record&) = nullptr;  // if so, one value is proof. Null: never
    double resolution = 1;                      // a difference within this factor means nothing

    // What the baseline's value over another's is called.
    std::string ratio_name() const { return is_time ? "speedup" : "gain"; }

    // For the start of a caption.
    std::string heading() const {
        return static_cast<char>(std::toupper(noun.front())) + std::string(noun.substr(1));
    }

    bool operator==(const Metric& other) const { return name == other.name; }
};

template <auto field>
std::optional<double> field_of(const Measurement& measurement) {
    return measurement.*field;
}

// clang-format off
inline constexpr auto all_metrics = std::to_array<Metric>({
    {.name = "time", .noun = "time", .label = "time for one search",
     .value_in = field_of<&Measurement::seconds>, .format = format_seconds,
     .is_time = true, .has_cost_per_node = true},
    {.name = "cpu", .noun = "CPU time", .label = "CPU time for one search",
     .value_in = field_of<&Measurement::cpu_seconds>, .format = format_seconds,
     .is_time = true, .has_cost_per_node = true},
    {.name = "memory", .noun = "memory", .label = "peak memory",
     .value_in = field_of<&Measurement::peak_memory_bytes>,
     .format = [](double bytes, int /*digits*/) { return format_bytes(bytes); }},
    {.name = "nodes", .noun = "nodes", .label = "nodes entered",
     .value_in = field_of<&Measurement::nodes>,
     .format = [](double count, int /*digits*/) { return format_count(count); },
     .is_exact = [](const Record& record) { return record.has_exact_nodes(); }},
    {.name = "instructions", .noun = "instructions", .label = "instructions for one search",
     .value_in = field_of<&Measurement::instructions>,
     .format = [](double count, int /*digits*/) { return format_count(count); },
     .has_cost_per_node = true,
     .is_exact = [](const Record& /*record*/) { return true; },
     .resolution = 1.001},  // the allocator's work depends a little on what came before
});
// clang-format on

inline constexpr const Metric& time_metric = all_metrics[0];
inline constexpr const Metric& nodes_metric = all_metrics[3];
inline constexpr const Metric& instructions_metric = all_metrics[4];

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
