#include <coppice/parallel/analysis/outline.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

void append(OutlineColumn& column, const OutlineColumn& next) {
    column.nodes += next.nodes;
    column.least_depth = std::min(column.least_depth, next.least_depth);
    column.most_depth = std::max(column.most_depth, next.most_depth);
    column.sum_of_depths += next.sum_of_depths;
    column.solution_depth = std::max(column.solution_depth, next.solution_depth);
}

}  // namespace

void Outline::add_node(std::uint64_t depth) {
    last_depth_ = depth;
    const OutlineColumn node{1, depth, depth, depth};
    if (!columns_.empty() && columns_.back().nodes < nodes_per_column_) {
        return append(columns_.back(), node);
    }
    if (columns_.size() == most_columns) join_pairs();
    columns_.push_back(node);
}

void Outline::mark_last_as_solution() {
    std::optional<std::uint64_t>& deepest = columns_.back().solution_depth;
    deepest = std::max(deepest.value_or(0), last_depth_);
}

void Outline::join_pairs() {
    for (std::size_t i = 0; i < most_columns / 2; ++i) {
        columns_[i] = columns_[2 * i];
        append(columns_[i], columns_[2 * i + 1]);
    }
    columns_.resize(most_columns / 2);
    nodes_per_column_ *= 2;
}

}  // namespace coppice::detail
