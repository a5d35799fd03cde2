// A suite spelt out: which instances, by which methods, in what order.
#pragma once

#include <coppice/bench/suite/case.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace coppice::bench {

struct ShardChoice {
    int index = 1;
    int count = 1;
};

struct PlannedInstance {
    std::string name;  // follows from what the instance is, so it is the same in every run
    std::size_t case_index = 0;
    std::size_t ordinal = 0;  // in its case
    std::size_t first_cell = 0;
};

// One instance and one method. It is measured once per round.
struct Cell {
    std::uint32_t instance = 0;
    std::uint32_t method = 0;
};

struct Plan {
    Suite suite;
    ShardChoice shard;
    std::vector<std::vector<Method>> methods;  // by case
    std::vector<PlannedInstance> instances;    // of this shard
    std::vector<Cell> cells;

    const Case& case_of(const PlannedInstance& instance) const;
    const Case& case_of(const Cell& cell) const;
    const Method& method_of(const Cell& cell) const;
    std::uint64_t measurements() const;
    int rounds() const;

    // Positions in `cells`: those that this round measures, and those at one point of a sweep.
    std::vector<std::uint32_t> cells_in_round(int round) const;
    std::vector<std::uint32_t> cells_at_point_of(const PlannedInstance& instance) const;

    // Shuffles ascending positions by the suite's seed. The builds of one method make a heat, and
    // run back to back in a random order, so that drift in the machine's speed affects them alike.
    using Heat = std::vector<std::uint32_t>;
    std::vector<Heat> order(const std::vector<std::uint32_t>& positions, int round) const;
};

// `cores` is what `every_core` stands for.
Plan make_plan(Suite suite, ShardChoice shard, int cores);

}  // namespace coppice::bench
