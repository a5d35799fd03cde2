#pragma once

#include <vector>

namespace coppice::sign_matrix {

inline constexpr int max_n = 32;
inline constexpr int max_range = 1000;

// Find n integers in -range..range whose sums over every interval have the given signs.
//
// A Solution is those integers.
struct Instance {
    int range = 10;
    // n rows of n. For i <= j, signs[i][j] is the sign of a_i + ... + a_j: -1, 0 or 1. The rest is
    // 0.
    std::vector<std::vector<int>> signs;

    bool operator==(const Instance&) const = default;
};

}  // namespace coppice::sign_matrix
