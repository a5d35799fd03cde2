#pragma once

#include <vector>

namespace coppice::queens {

inline constexpr int max_n = 32;

// Counted from 0.
struct Square {
    int row = 0;
    int column = 0;

    bool operator==(const Square&) const = default;
};

// Put n queens on an n x n board so that none attacks another.
//
// A Solution is the column of each row's queen.
struct Instance {
    int n = 8;
    std::vector<Square> placed;  // queens that a solution must keep; they may attack each other

    bool operator==(const Instance&) const = default;
};

}  // namespace coppice::queens
