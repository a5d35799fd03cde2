#pragma once

#include <coppice/kernels/clique/graph.hpp>

namespace coppice::clique {

// The number that a greedy colouring takes, in that order.
int colours_in(const Instance& graph, const Order& order);

// A largest independent set, then a largest of the rest, and so on, as MoMC orders a dense graph.
// Ties follow the given order, which a graph of over 1,024 vertices keeps.
Order by_independent_sets(const Instance& graph, const Order& order);

}  // namespace coppice::clique
