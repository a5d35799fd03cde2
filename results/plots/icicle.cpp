#include <coppice/results/plots/icicle.hpp>

#include <algorithm>

namespace coppice::results {

Icicle::Icicle(std::span<const TreeColumn> columns) : columns_(columns) {
    for (const TreeColumn& column : columns) {
        const double left = nodes();
        edges_.push_back(left + std::max(static_cast<double>(column.nodes), 1.0));
        whole.fringe.push_back(static_cast<double>(column.most_depth) + 1);
        fruitful.fringe.push_back(
            column.solution_depth ? static_cast<double>(*column.solution_depth) + 1 : 0);
        if (column.solution_depth)
            solutions.push_back({(left + nodes()) / 2, fruitful.fringe.back() - 0.5});
    }
    whole.solid = fruitful.solid = std::vector<double>(columns.size());
    divide(0, columns.size(), 0);
}

Values Icicle::corners(const std::vector<double>& reach) const {
    Values corners{{0, 0}};
    for (std::size_t i = 0; i <= reach.size(); ++i) {
        const double before = corners.back()[1];
        const double depth = i < reach.size() ? reach[i] : 0;
        if (depth != before)
            corners.insert(corners.end(), {{edges_[i], before}, {edges_[i], depth}});
    }
    return corners.size() > 1 ? corners : Values();
}

// These columns lie in one subtree from `top` down to the least depth at which another starts.
void Icicle::divide(std::size_t first, std::size_t end, double top) {
    if (first + 1 == end) {
        const double mean_depth =
            static_cast<double>(columns_[first].sum_of_depths) / (edges_[end] - edges_[first]);
        return add_box(first, end, top, mean_depth + 1);
    }
    const std::uint64_t parting =
        std::ranges::min(columns_.subspan(first + 1, end - first - 1), {}, &TreeColumn::least_depth)
            .least_depth;
    add_box(first, end, top, static_cast<double>(parting));
    for (std::size_t next = first + 1; next <= end; ++next) {
        if (next < end && columns_[next].least_depth > parting) continue;
        divide(first, next, static_cast<double>(parting));
        first = next;
    }
}

void Icicle::add_box(std::size_t first, std::size_t end, double top, double bottom) {
    if (bottom <= top) return;
    const auto has_solution = [](const TreeColumn& one) { return one.solution_depth.has_value(); };
    const bool is_fruitful =
        std::ranges::any_of(columns_.subspan(first, end - first), has_solution);
    for (std::size_t i = first; i < end; ++i) {
        whole.solid[i] = bottom;
        if (is_fruitful) fruitful.solid[i] = bottom;
    }
    if (100 * (end - first) >= columns_.size())
        boxes.push_back({edges_[first], edges_[end], top, bottom});
}

}  // namespace coppice::results
