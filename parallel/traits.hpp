// What each goal and each engine is called, and what it promises. This header is not installed.
#pragma once

#include <coppice/parallel/options.hpp>

#include <span>
#include <string_view>

namespace coppice {

namespace detail {
class SearchRun;
struct HeldTask;

// Returns when the root, and all that was split from it, is done, cancelled, or back in the run's
// queue because of a limit or a pause.
using EngineEntry = void(SearchRun& run, HeldTask root);
}  // namespace detail

struct GoalTraits {
    Goal goal;
    std::string_view name;
    bool keeps_solution;    // its answer is one solution
    bool has_objective;     // which has an objective
    bool has_one_answer;    // the same on every engine
    bool walks_whole_tree;  // so it enters the same nodes on every engine
    bool stops_at_hit;      // one solution ends the search
};

struct EngineTraits {
    Engine engine;
    std::string_view name;
    bool is_parallel;
    bool uses_depth;
    bool uses_ranks;
    bool can_pause;              // and go on from any open nodes, as a checkpoint needs
    detail::EngineEntry* entry;  // what each process runs
};

// In the order of their enumerations.
std::span<const GoalTraits> all_goals();
std::span<const EngineTraits> all_engines();

inline const GoalTraits& traits_of(Goal goal) { return all_goals()[static_cast<int>(goal)]; }
inline const EngineTraits& traits_of(Engine engine) {
    return all_engines()[static_cast<int>(engine)];
}

inline std::string_view name_of(Goal goal) { return traits_of(goal).name; }
inline std::string_view name_of(Engine engine) { return traits_of(engine).name; }

// Whether every complete search of one tree gives the same answer.
inline bool repeats_answer(Goal goal, Engine engine) {
    return traits_of(goal).has_one_answer || !traits_of(engine).is_parallel;
}

// Whether the leftmost hit or error must decide the search, as it does in a plain recursion.
inline bool needs_order(Goal goal, Engine engine) {
    return traits_of(goal).stops_at_hit && repeats_answer(goal, engine);
}

}  // namespace coppice
