#include <coppice/results/plots/icicle.hpp>

#include <algorithm>

namespace coppice::results {

Icicle::Icicle(std::span<const TreeColumn> columns) : columns_(columns) {
    for (const TreeColumn& column : columns) {
        const double left = nodes();
        edges_.push_back(left + std::max(static_cast<double>(column.nodes), 1.0));
        if (!column.solution_depth) continue;
        solutions.push_back(
            {(left + nodes()) / 2, static_cast<double>(*column.solution_depth) + 0.5});
    }
    divide(0, columns.size(), 0);
}

// These columns lie in one subtree from `top` down to the least depth at which another starts.
void Icicle::divide(std::size_t first, std::size_t end, double top) {
    if (first + 1 == end) return add_column(first, top);
    const std::uint64_t parting =
        std::ranges::min(columns_.subspan(first + 1, end - first - 1), {}, &TreeColumn::least_depth)
            .least_depth;
    add_solid(first, end, top, static_cast<double>(parting));
    for (std::size_t next = first + 1; next <= end; ++next) {
        if (next < end && columns_[next].least_depth > parting) continue;
        divide(first, next, static_cast<double>(parting));
        first = next;
    }
}

void Icicle::add_column(std::size_t column, double top) {
    const double left = edges_[column];
    const double right = edges_[column + 1];
    const double mean_bottom =
        static_cast<double>(columns_[column].sum_of_depths) / (right - left) + 1;
    const double bottom = static_cast<double>(columns_[column].most_depth) + 1;
    add_solid(column, column + 1, top, mean_bottom);
    top = std::max(top, mean_bottom);
    if (top < bottom) boxes_for(column, column + 1).fringe.push_back({left, right, top, bottom});
}

void Icicle::add_solid(std::size_t first, std::size_t end, double top, double bottom) {
    if (bottom <= top) return;
    const std::vector box{edges_[first], edges_[end], top, bottom};
    boxes_for(first, end).solid.push_back(box);
    if (100 * (end - first) >= columns_.size()) outlines.push_back(box);
}

Icicle::Boxes& Icicle::boxes_for(std::size_t first, std::size_t end) {
    const auto has_solution = [](const TreeColumn& one) { return one.solution_depth.has_value(); };
    return std::ranges::any_of(columns_.subspan(first, end - first), has_solution) ? fruitful
                                                                                   : barren;
}

}  // namespace coppice::results
