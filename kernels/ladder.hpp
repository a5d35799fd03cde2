// What the built-in kernels share in listing their strategies.
#pragma once

#include <coppice/kernels/puzzle.hpp>

#include <vector>

// Declares and calls `void add(Puzzle<Instance>&)`, which a strategy's own file defines in the
// kernel's namespace. So a strategy needs no header, and is named in one place outside its file.
#define COPPICE_ADD_STRATEGY(puzzle, add) \
    void add(Puzzle<Instance>&);          \
    add(puzzle)

namespace coppice::detail {

inline std::vector<Goal> every_goal() {
    return {Goal::count, Goal::first, Goal::any, Goal::best, Goal::all};
}
inline std::vector<Goal> all_but_best() { return {Goal::count, Goal::first, Goal::any, Goal::all}; }

}  // namespace coppice::detail
