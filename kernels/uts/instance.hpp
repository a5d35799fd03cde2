#pragma once

namespace coppice::uts {

enum class Kind { binomial, geometric, hybrid, balanced };
enum class Shape { linear, expdec, cyclic, fixed };

// A tree of the Unbalanced Tree Search benchmark, with the benchmark's own defaults.
//
// A Solution is a leaf: its depth, then the 20 bytes of its SHA-1 state.
struct Instance {
    Kind kind = Kind::geometric;
    Shape shape = Shape::linear;  // how the geometric rule's mean changes with depth
    double b0 = 4;                // the root's branching
    int depth = 6;                // the scale of the shape, which is not always a limit
    double q = 15.0 / 64;         // the coin rule gives m children with probability q
    int m = 4;
    double fraction = 0.5;  // a hybrid tree turns to the coin rule at this fraction of `depth`
    int root = 0;           // the root's seed

    bool operator==(const Instance&) const = default;
};

}  // namespace coppice::uts
