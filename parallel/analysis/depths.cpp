#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/detail/extensions.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/runtime/limits.hpp>

namespace coppice::detail {

Depths count_depths(Search& search, const Options& options) {
    struct NodeByNode final : Pacer {
        explicit NodeByNode(const Options& given) : limits(given) {}
        Fuel refuel() override {
            const Fuel fuel = limits.allow(1);
            limits.spend(fuel);
            return fuel;
        }
        SearchLimits limits;
    } pacer(options);

    search.let_count_wrap();
    const std::unique_ptr<Profiler> profiler = search.profiler();
    if (!profiler) throw BadRequest("this form of problem has no depth profile");
    Depths depths;
    depths.complete = profiler->advance(pacer, depths.nodes) != Step::paused;
    return depths;
}

}  // namespace coppice::detail
