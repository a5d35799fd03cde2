// A tree of any size, in a few hundred columns. Its nodes are taken in the order that a search
// enters them, and each column adds up a run of them. That is enough to draw it as an icicle: a
// subtree ends at the next node that is no deeper than its root.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace coppice::detail {

struct OutlineColumn {
    std::uint64_t nodes = 0;
    std::uint64_t least_depth = 0;
    std::uint64_t most_depth = 0;
    std::uint64_t sum_of_depths = 0;
    std::optional<std::uint64_t> solution_depth = std::nullopt;  // of its deepest solution

    bool operator==(const OutlineColumn&) const = default;
};

class Outline {
public:
    static constexpr std::size_t most_columns = 400;

    void add_node(std::uint64_t depth);
    void mark_last_as_solution();

    const std::vector<OutlineColumn>& columns() const { return columns_; }

private:
    void join_pairs();

    std::vector<OutlineColumn> columns_;
    std::uint64_t nodes_per_column_ = 1;
    std::uint64_t last_depth_ = 0;
};

}  // namespace coppice::detail
