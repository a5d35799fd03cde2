#include <coppice/parallel/traits.hpp>

#include <array>

namespace coppice {
namespace detail {

EngineEntry run_sequential, run_steal, run_cutoff, run_static_split;

namespace {

// clang-format off
constexpr auto goals = std::to_array<GoalTraits>({
    //                     solution objective one answer whole tree stops at hit
    {Goal::count, "count", false,   false,    true,      true,      false},
    {Goal::first, "first", true,    false,    true,      false,     true},
    {Goal::any,   "any",   true,    false,    false,     false,     true},
    {Goal::best,  "best",  true,    true,     false,     false,     false},
    {Goal::all,   "all",   false,   false,    true,      true,      false},
});

constexpr auto engines = std::to_array<EngineTraits>({
    //                                     parallel depth  ranks  pause  entry
    {Engine::sequential,   "sequential",   false,   false, false, true,  run_sequential},
    {Engine::steal,        "steal",        true,    false, false, true,  run_steal},
    {Engine::cutoff,       "cutoff",       true,    true,  false, false, run_cutoff},
    {Engine::static_split, "static-split", true,    true,  false, false, run_static_split},
    {Engine::mpi,          "mpi",          true,    false, true,  true,  run_steal},
});
// clang-format on

}  // namespace
}  // namespace detail

std::span<const GoalTraits> all_goals() { return detail::goals; }
std::span<const EngineTraits> all_engines() { return detail::engines; }

}  // namespace coppice
