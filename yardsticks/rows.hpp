// What is compared with what: one function for each row of targets.
#pragma once

#include <coppice/parallel/cluster.hpp>

#include "rounds.hpp"
#include "table.hpp"

#include <string_view>

namespace coppice::yardsticks {

struct Plan {
    Cluster* cluster = nullptr;
    std::string graphs;  // a folder of DIMACS files, or none
    std::string boards;  // a file of sliding-tile boards, or none
    Groups groups;
    std::vector<Line> lines;
};

struct Yardstick {
    std::string_view name;
    void (*add_to)(Plan& plan);
};

// In the order in which they must be added.
const std::vector<Yardstick>& all_yardsticks();

// What every rank but 0 does, until rank 0 broadcasts an empty name.
void follow_rank_zero(Cluster& cluster);

}  // namespace coppice::yardsticks
