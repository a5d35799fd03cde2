#include <coppice/bench/suite/built_in.hpp>

namespace coppice::bench {

std::vector<detail::NamedSuite> built_in_suites() {
    const char* const quick =
#include <quick_suite>
        ;
    const char* const pruning =
#include <pruning_suite>
        ;
    const char* const scaling =
#include <scaling_suite>
        ;
    const char* const cliques =
#include <cliques_suite>
        ;
    return {{"quick", quick}, {"pruning", pruning}, {"scaling", scaling}, {"cliques", cliques}};
}

}  // namespace coppice::bench
