// Times a problem's searches inside an existing Google Benchmark program.
#pragma once

#include <coppice/parallel/search.hpp>

#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace coppice {
namespace detail {

void register_searches(const std::string& name, const std::function<Result(const Options&)>& search,
                       std::vector<Options> variants);

}  // namespace detail

// Registers NAME/ENGINE[/threads:N] for each of `variants`: by default `sequential`, and `steal` on
// every usable core. `search` takes the problem and the options, and calls one of the five search
// functions; by default it counts. A search that stops at a limit is reported as an error.
template <Problem P,
          std::invocable<const P&, const Options&> Function = decltype(&count_solutions<P>)>
void register_benchmarks(const std::string& name, P problem, Function search = &count_solutions<P>,
                         const std::vector<Options>& variants = {}) {
    detail::register_searches(
        name,
        [problem = std::move(problem), search](const Options& options) -> Result {
            return search(problem, options);
        },
        variants);
}

}  // namespace coppice
