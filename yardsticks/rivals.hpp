// What people write without Coppice. Each function counts the solutions of a tree.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <vector>

namespace coppice::yardsticks {

inline constexpr int threads = 2;
inline constexpr int no_cutoff = std::numeric_limits<int>::max();

struct TaskRival {
    std::string name;
    std::function<std::uint64_t(int cutoff)> count;  // tasks down to that depth, recursion below
};

struct Rivals {
    std::function<std::uint64_t()> recursion;
    std::vector<TaskRival> with_tasks;  // oneTBB, and OpenMP where the compiler has it
    std::vector<int> cutoffs;           // the depths worth trying on this tree
};

Rivals queens_rivals(int n);
Rivals uts_rivals(const std::string& tree);

}  // namespace coppice::yardsticks
