// The whole command line, as a library.
#pragma once

#include <coppice/bench/registry.hpp>

namespace coppice {
namespace detail {

int run_cli(int argc, char** argv, const Registry& registry, bool host_is_optimised,
            const char* host_compiler);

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

}  // namespace coppice
