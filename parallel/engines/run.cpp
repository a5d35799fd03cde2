#include <coppice/parallel/cluster.hpp>
#include <coppice/parallel/detail/autotuner.hpp>
#include <coppice/parallel/detail/extensions.hpp>
#include <coppice/parallel/engines/run.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/runtime/search_run.hpp>
#include <coppice/parallel/traits.hpp>

#include <stdexcept>
#include <string>

namespace coppice::detail {
namespace {

void check(const Options& options) {
    if (static_cast<std::size_t>(options.engine) >= all_engines().size()) {
        throw BadRequest("engine is none of the values of coppice::Engine");
    }
    if (options.threads < 0 || options.threads > max_threads) {
        throw BadRequest("threads is " + std::to_string(options.threads) + ": give 1 to " +
                         std::to_string(max_threads) + ", or 0 for every usable core");
    }
    if (options.depth < 0) {
        throw BadRequest("depth is " + std::to_string(options.depth) + ": give 0 or more");
    }
    if (options.time_limit && options.time_limit->count() < 0) {
        throw BadRequest("time_limit is negative: leave it empty for no limit");
    }
}

void check_for_mpi(Search& search, const Options& options) {
    if (!search.wire()) {
        throw BadRequest(
            "the engine mpi sends nodes as bytes: if Node is trivially copyable and holds no "
            "pointer, add `static constexpr bool node_is_bytes = true;` to the problem");
    }
    if (!options.cluster) {
        throw BadRequest(
            "the engine mpi needs a cluster: link coppice::mpi, which is built where CMake finds "
            "MPI, make a coppice::MpiWorld, and pass its address as the option `cluster`");
    }
}

VectorPlan vector_plan(const Options& options) {
    if (!options.simd) return {};
    const bool is_exact = !traits_of(options.engine).is_parallel;
    return {best_vector_path(), is_exact ? options.node_limit : std::nullopt};
}

}  // namespace

void throw_count_overflow() {
    throw TooLarge("there are more than 2^64 - 1 solutions, too many to count");
}

void throw_bad_weight() {
    throw std::invalid_argument("weight() gave a value outside 0 to 2^64 - 1: it must be a count");
}

void throw_bad_objective() {
    throw TooLarge("objective() gave a value that does not fit std::int64_t: shift or scale it");
}

Result run_locally(Search& search, const Options& options, Observer* observer,
                   const Tuning& tuning) {
    SearchRun run(options, search.goal(), observer, tuning);
    traits_of(options.engine).entry(run, run.queue().open(search.start()));
    return run.conclude(search);
}

Result run(Search& search, const Options& options, Observer* observer) {
    check(options);
    search.plan_vectors(vector_plan(options));
    if (!traits_of(options.engine).uses_ranks)
        return run_locally(search, options, observer, Tuning{});
    check_for_mpi(search, options);
    return options.cluster->run(search, options, observer);
}

}  // namespace coppice::detail
