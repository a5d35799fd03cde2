#pragma once

#include <coppice/kernels/clique/instance.hpp>

namespace coppice::clique {

// A large clique, numbered from 0. It is the same every time.
std::vector<int> clique_by_tabu_search(const Instance& graph);

// The same, for so many moves, or until the clique has `enough` vertices.
std::vector<int> clique_by_tabu_search(const Instance& graph, int moves, int enough);

}  // namespace coppice::clique
