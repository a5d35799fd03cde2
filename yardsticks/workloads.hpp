// The trees that Coppice is measured on.
#pragma once

#include <coppice/kernels/kernel.hpp>
#include <coppice/kernels/registry.hpp>
#include <coppice/parallel/search.hpp>

#include <functional>
#include <string>
#include <vector>

namespace coppice::yardsticks {

struct Workload {
    std::string name;
    // Sets up a search of its own, and passes it on.
    std::function<void(const std::function<void(detail::Search&)>&)> with_search;

    Result run(const Options& options) const;  // with the lower 64 bits of its count
    std::uint64_t best(const Options& options) const;
};

template <Problem P>
Workload count_of(std::string name, const P& problem) {
    return {std::move(name), [problem](const auto& use) {
                detail::SearchOf<P, detail::CountGoal> search(problem, Goal::count);
                use(search);
            }};
}

const Registry& built_in_kernels();
const detail::Kernel& built_in(std::string_view name);

detail::Instance instance_of(const std::string& kernel, const std::string& family,
                             const Settings& settings, int index = 0);

Workload from_kernel(std::string name, const std::string& kernel, const std::string& strategy,
                     const detail::Instance& instance, Goal goal);

Workload users_queens(int n);
Workload kernel_queens(int n);
Workload uts_sample(const std::string& tree);

// The tree, that many times over below one root.
Workload uts_copies(const std::string& tree, int copies);

// A root with 10^8 leaves, by value and in place.
std::vector<Workload> wide_roots();

// A UTS tree with a million children at each of 20 levels.
Workload million_wide();

// A count of half a second or more from each of the four puzzles.
std::vector<Workload> puzzle_counts();
std::vector<Workload> shallow_counts();  // of three to five levels

// For `first`. From each family, the instances of lowest index that are solvable and take
// `sequential` 0.1 to 0.7 s, so that the choice cannot favour `steal`.
std::vector<Workload> solvable_instances();

}  // namespace coppice::yardsticks
