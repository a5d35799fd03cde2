// The shapes of a tree's icicle, from the columns that a profile stores.
#pragma once

#include <coppice/results/model/profile.hpp>
#include <coppice/results/plots/figure.hpp>

#include <span>

namespace coppice::results {

// Places are in nodes, and depths in levels. Every box hangs from its parent, so all the boxes of a
// colour make one shape, which keeps a figure small.
class Icicle {
public:
    // How far down a colour reaches in each column. In its fringe, only some of the nodes are so
    // deep.
    struct Reach {
        std::vector<double> solid;
        std::vector<double> fringe;
    };

    // There must be a column.
    explicit Icicle(std::span<const TreeColumn> columns);

    double nodes() const { return edges_.back(); }

    // The corners of the lower edge of a shape, from left to right.
    Values corners(const std::vector<double>& reach) const;

    Reach whole;
    Reach fruitful;    // with a solution below
    Values boxes;      // left, right, top and bottom, of those that are wide enough to outline
    Values solutions;  // a place and a depth

private:
    void divide(std::size_t first, std::size_t end, double top);
    void add_box(std::size_t first, std::size_t end, double top, double bottom);

    std::span<const TreeColumn> columns_;
    std::vector<double> edges_{0};
};

}  // namespace coppice::results
