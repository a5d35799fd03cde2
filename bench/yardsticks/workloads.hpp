// The trees that Coppice is measured on.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <functional>
#include <string>
#include <vector>

namespace coppice::yardsticks {

struct Workload {
    std::string name;
    // Sets up a search of its own, and passes it on.
    std::function<void(const std::function<void(detail::Search&)>&)> with_search;

    Result run(const Options& options) const;
};

Workload users_queens(int n);
Workload kernel_queens(int n);
Workload uts_sample(const std::string& tree);

// The tree, that many times over below one root.
Workload uts_copies(const std::string& tree, int copies);

// A count of half a second or more from each of the four puzzles.
std::vector<Workload> puzzle_counts();

// For `first`. From each family, the instances of lowest index that are solvable and take
// `sequential` 0.1 to 0.7 s, so that the choice cannot favour `steal`.
std::vector<Workload> solvable_instances();

}  // namespace coppice::yardsticks
