#include <coppice/parallel/traits.hpp>

#include <array>

namespace coppice {
namespace {

// clang-format off
constexpr auto goals = std::to_array<GoalTraits>({
    //                    solution objective one answer whole tree
    {Goal::count, "count", false,   false,    true,      true},
    {Goal::first, "first", true,    false,    true,      false},
    {Goal::any,   "any",   true,    false,    false,     false},
    {Goal::best,  "best",  true,    true,     false,     false},
    {Goal::all,   "all",   false,   false,    true,      true},
});

constexpr auto engines = std::to_array<EngineTraits>({
    //                                    parallel depth  ranks
    {Engine::sequential,   "sequential",   false,  false, false},
    {Engine::steal,        "steal",        true,   false, false},
    {Engine::cutoff,       "cutoff",       true,   true,  false},
    {Engine::static_split, "static-split", true,   true,  false},
    {Engine::mpi,          "mpi",          true,   false, true},
});
// clang-format on

}  // namespace

std::span<const GoalTraits> all_goals() { return goals; }
std::span<const EngineTraits> all_engines() { return engines; }

}  // namespace coppice
