// The names and limits of a tree's rules, which files and generators share.
#pragma once

#include <coppice/kernels/uts/instance.hpp>

#include <limits>
#include <string>
#include <vector>

namespace coppice::uts {

inline constexpr int max_branching = 1'000'000;
inline constexpr int max_depth = 100'000'000;
inline constexpr int max_root = std::numeric_limits<int>::max();

// The shape `expdec` divides by the logarithm of the depth.
constexpr int least_depth(Shape shape) { return shape == Shape::expdec ? 2 : 1; }

// In the order of the enumerations.
inline std::vector<std::string> kind_names() {
    return {"binomial", "geometric", "hybrid", "balanced"};
}
inline std::vector<std::string> shape_names() { return {"linear", "expdec", "cyclic", "fixed"}; }

}  // namespace coppice::uts
