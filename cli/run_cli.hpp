// The whole command line, as a library.
#pragma once

#include <coppice/bench/registry.hpp>

namespace coppice {
namespace detail {

int run_cli(int argc, char** argv, const Registry& registry, bool host_is_optimised);

}  // namespace detail

// Coppice's own puzzles and suites.
Registry built_in_registry();

// Does what the arguments say, and returns the exit status. Call it from `main` whatever the
// arguments are, and with the same registry each time: measurements run in copies of the program.
// It takes over SIGINT and SIGTERM, and ends the process if a command is slow to heed them.
[[gnu::always_inline]] inline int run_cli(int argc, char** argv, const Registry& registry) {
#ifdef __OPTIMIZE__
    return detail::run_cli(argc, argv, registry, true);
#else
    return detail::run_cli(argc, argv, registry, false);
#endif
}

}  // namespace coppice
