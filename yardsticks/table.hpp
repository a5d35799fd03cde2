// The table of targets, and the verdict on each.
#pragma once

#include <coppice/base/table.hpp>

#include <functional>
#include <string>
#include <vector>

namespace coppice::yardsticks {

// With its 95% interval, which is a single point for what is not timed.
struct Figure {
    double value = 0;
    double low = value;
    double high = value;
};

// The geometric mean of two or more ratios.
Figure mean_ratio(const std::vector<double>& ratios);

struct Target {
    enum class Kind { at_most, at_least, within, not_behind, ahead };

    Kind kind;
    double value = 1;
};

struct Line {
    std::string what;
    std::string tree;
    Target target;
    std::function<Figure()> figure;  // asked for when all rounds have run
};

Table table_of(const std::vector<Line>& lines);

}  // namespace coppice::yardsticks
