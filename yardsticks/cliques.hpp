// Maximum clique, by the built-in strategies and by a colouring search that is written by hand.
#pragma once

#include "workloads.hpp"

namespace coppice::yardsticks {

struct CliqueGraph {
    Workload colour;
    Workload rules;
    std::function<std::uint64_t()> by_hand;  // gives the largest clique's size
};

// The folder's .clq files, of up to 512 vertices; or, given none, two generated graphs.
std::vector<CliqueGraph> clique_graphs(const std::string& folder);

}  // namespace coppice::yardsticks
