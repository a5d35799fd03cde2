// The boxes of a tree's icicle, from the columns that a profile stores.
#pragma once

#include <coppice/results/model/profile.hpp>
#include <coppice/results/plots/figure.hpp>

#include <span>

namespace coppice::results {

// A box is its left, right, top and bottom, in nodes and in levels.
class Icicle {
public:
    struct Boxes {
        Values solid;
        Values fringe;  // below the mean depth of nodes that were added up
    };

    // There must be a column.
    explicit Icicle(std::span<const TreeColumn> columns);

    double nodes() const { return edges_.back(); }

    Boxes fruitful;  // with a solution below
    Boxes barren;
    Values outlines;   // of the boxes that are wide enough for one
    Values solutions;  // a place and a depth

private:
    void divide(std::size_t first, std::size_t end, double top);
    void add_column(std::size_t column, double top);
    void add_solid(std::size_t first, std::size_t end, double top, double bottom);
    Boxes& boxes_for(std::size_t first, std::size_t end);

    std::span<const TreeColumn> columns_;
    std::vector<double> edges_{0};
};

}  // namespace coppice::results
