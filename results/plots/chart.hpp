// One panel of curves with the key to its right or below it, which is the shape of most kinds.
#pragma once

#include <coppice/results/analysis/inference.hpp>
#include <coppice/results/plots/figure.hpp>
#include <coppice/results/plots/scale.hpp>

namespace coppice::results {

struct Curve {
    std::string title;
    Style style;
    Values points;  // x, y
    Values ranges;  // x, low, high
    Values bounds;  // x, y: those of the points that are only lower bounds
    Values upper;   // x, y: a dashed companion

    void add(double x, double y, const std::optional<Interval>& range = {}, bool is_bound = false);
};

// For a scale to hold. An interval from two or three values can be so wide that the curves would be
// squeezed flat, so one counts only as far as a factor from its point.
std::vector<double> heights_of(const std::vector<Curve>& curves, double factor);

enum class Shape { lines, staircases, square_of_points };

struct Chart {
    Frame frame;
    Scale x;
    Scale y;
    std::vector<Curve> curves;
    Shape shape = Shape::lines;

    // A low panel under the main one, with the same x, if there are any curves for it.
    Scale strip_y = {};
    std::vector<Curve> strip = {};
};

// How many of the values, each counting for `step`, are at most x.
Values staircase(std::vector<double> values, const Scale& x, double step = 1);

// Of a count at each depth of a tree.
Curve by_depth(std::string title, const Style& style, const std::vector<std::uint64_t>& counts);
Chart depth_chart(Frame frame, std::string counted, std::vector<Curve> curves);

Figure draw(const Chart& chart, std::string caption);

}  // namespace coppice::results
