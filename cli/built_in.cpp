#include <coppice/bench/suite/built_in.hpp>
#include <coppice/cli/run_cli.hpp>
#include <coppice/generators/built_in.hpp>

namespace coppice {

Registry built_in_registry() {
    Registry registry(bench::built_in_suites());
    add_built_in_puzzles(registry);
    return registry;
}

}  // namespace coppice
