// The whole command line, as a library.
#pragma once

#include <coppice/bench/registry.hpp>

#include <array>

namespace coppice {
namespace detail {

int run_cli(int argc, char** argv, const Registry& registry, bool host_is_optimised,
            const char* host_compiler);

template <Problem P>
inline constexpr Goal usual_goal = HasObjective<P> ? Goal::best
                                   : HasPasses<P>  ? Goal::any
                                                   : Goal::count;

// Prints it, and gives the exit status.
int refuse_definition(const std::string& name, const std::exception& error);

}  // namespace detail

// Coppice's own kernels and suites.
Registry built_in_registry();

// Does what the arguments say, and returns the exit status. Call it from `main` whatever the
// arguments are, and with the same registry each time: measurements run in copies of the program.
// It takes over SIGINT and SIGTERM, and ends the process if a command is slow to stop.
[[gnu::always_inline]] inline int run_cli(int argc, char** argv, const Registry& registry) {
#ifdef __OPTIMIZE__
    const bool optimised = true;
#else
    const bool optimised = false;
#endif
#if defined(COPPICE_HAS_ONLY_BUILT_IN_PUZZLES)
    return detail::run_cli(argc, argv, registry, optimised, "");
#elif defined(__clang__)
    return detail::run_cli(argc, argv, registry, optimised, "Clang " __clang_version__);
#else
    return detail::run_cli(argc, argv, registry, optimised, "GNU " __VERSION__);
#endif
}

// The same, for one problem. Its first member is a `P::Instance`, whose own members declare the
// parameters. The kernel, its strategy and its family all get the name.
template <Problem P, Goal... Goals>
requires detail::DeclaresParameters<typename P::Instance> &&
    detail::ProblemFrom<P, typename P::Instance>
int run_cli(int argc, char** argv, const std::string& name) {
    constexpr Goal goal = std::array{Goals..., detail::usual_goal<P>}.front();
    static_assert(detail::HasObjective<P> || !(detail::HasBound<P> || detail::Minimises<P>),
                  "bound and minimise need a member named objective");
    static_assert(detail::can_serve<P>(goal),
                  "every goal but count needs std::vector<int> solution(const Node&) const");
    // An optimiser's rules may drop solutions that are no better, so it does not count unless
    // asked.
    if constexpr (sizeof...(Goals) == 0 && goal == Goal::best) {
        return run_cli<P, goal>(argc, argv, name);
    } else {
        Registry registry;
        try {
            registry.add<typename P::Instance>(name, "", goal)
                .template strategy<P, Goals...>(name, "")
                .family(name);
        } catch (const std::exception& error) {
            return detail::refuse_definition(name, error);
        }
        return run_cli(argc, argv, registry);
    }
}

}  // namespace coppice
