// An axis: its range, and ticks in readable units. Both are always given, as gnuplot's own fail on
// empty data and know nothing of microseconds.
#pragma once

#include <coppice/results/model/metric.hpp>

#include <functional>
#include <string>
#include <vector>

namespace coppice::results {

struct Tick {
    double at = 0;
    std::string text;  // never a user's: gnuplot takes it for a format
};

struct Scale {
    std::string label;
    bool logarithmic = false;
    double low = 0;
    double high = 1;
    std::vector<Tick> ticks;
    std::optional<double> limit = std::nullopt;  // a time limit, which is marked if it is in range
};

using Spelling = std::function<std::string(double)>;

std::string spell_seconds(double seconds);
std::string spell_number(double number);
std::string spell_ratio(double ratio);

// Each holds all of the values, of which there may be none. A log scale's must be positive.
Scale log_scale(std::string label, const std::vector<double>& values, const Spelling& spell);
Scale scale_from_zero(std::string label, double highest, const Spelling& spell,
                      double finest_step = 0);
Scale log_scale(const Metric& metric, const std::vector<double>& values);

// A linear one.
Scale scale_around(std::string label, const std::vector<double>& values, bool are_whole = true);

// With ticks at the values themselves, as far as they have room: for sizes and thread counts.
Scale scale_through(std::string label, std::vector<double> values);

// Without the ticks whose labels would meet on an x axis of that many pixels.
Scale thinned(Scale scale, int pixels);

// `axis` is 'x' or 'y'.
std::string settings_of(const Scale& scale, char axis);

}  // namespace coppice::results
