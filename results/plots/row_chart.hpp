// Named rows, with marks and their intervals in panels side by side.
#pragma once

#include <coppice/results/analysis/comparison.hpp>
#include <coppice/results/plots/figure.hpp>
#include <coppice/results/plots/scale.hpp>

namespace coppice::results {

struct Mark {
    double row = 0;  // from the top; it may lie a little off its row
    double value = 0;
    std::optional<Interval> interval;
    Bound bound = Bound::exact;
    Style style;
    std::string title = {};  // for a key below the panels
};

struct Panel {
    Scale scale;
    std::vector<Mark> marks;
    bool has_line_at_one = false;
};

// Both on a log scale that holds the marks.
Panel metric_panel(const Metric& metric, std::vector<Mark> marks);
Panel ratio_panel(std::string label, std::vector<Mark> marks);

// "times as fast", or "times lower in memory".
std::string gain_label(const Metric& metric);

// A figure for a column has only the first panel.
struct RowChart {
    Frame frame;
    std::vector<std::string> rows;
    std::vector<Panel> panels;
    int row_height = 32;
};

Figure draw(const RowChart& chart, std::string caption);

}  // namespace coppice::results
