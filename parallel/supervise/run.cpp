#include <coppice/parallel/cluster.hpp>
#include <coppice/parallel/core/merge_table.hpp>
#include <coppice/parallel/engines/pass.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/supervise/run.hpp>
#include <coppice/parallel/supervise/supervisor.hpp>
#include <coppice/parallel/traits.hpp>

#include <string>

namespace coppice::detail {
namespace {

void check(const Options& options) {
    if (static_cast<std::size_t>(options.engine) >= all_engines().size()) {
        throw BadRequest("engine is not a valid coppice::Engine");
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
    if (options.checkpoint_every.count() <= 0 || options.progress_every.count() <= 0) {
        throw BadRequest("checkpoint_every and progress_every must be positive");
    }
    if (!options.checkpoint.empty() && !traits_of(options.engine).can_pause) {
        throw BadRequest("the engine " + std::string(name_of(options.engine)) +
                         " does not support checkpoints: use sequential, steal or mpi");
    }
    if (!options.sync_output != !options.rewind_output) {
        throw BadRequest("sync_output and rewind_output work together: give both, or neither");
    }
    if (traits_of(options.engine).uses_ranks && !options.cluster) {
        throw BadRequest(
            "the engine mpi needs a cluster: link coppice::mpi, which is built where CMake finds "
            "MPI, make a coppice::MpiWorld, and pass its address as the option `cluster`");
    }
}

Plan plan_for(const Options& options, const Extras& extras) {
    const Tuning& tuning = extras.tuning;
    const EngineTraits& engine = traits_of(options.engine);
    const VectorPath vectors = tuning.is_portable ? VectorPath::portable : best_vector_path();
    return {.threads = engine.is_parallel ? options.threads : 1,
            .travels = engine.uses_ranks,
            .is_stored = !options.checkpoint.empty(),
            .counts_wide = extras.counts_wide,
            .initial_bound = options.initial_bound,
            .vectors = options.simd ? vectors : VectorPath::none,
            .is_eager = tuning.is_eager,
            .merges = options.merge,
            .table_bytes = options.table_bytes,
            .seed = options.seed};
}

bool is_supervised(const Options& options) {
    const bool leads = !traits_of(options.engine).uses_ranks || options.cluster->rank() == 0;
    return leads && (options.on_progress || !options.checkpoint.empty());
}

}  // namespace

Totals run(Search& search, const Options& options, const Extras& extras) {
    check(options);
    search.begin(plan_for(options, extras));
    std::optional<Supervisor> supervisor;
    if (is_supervised(options)) supervisor.emplace(search, options, extras.has_no_memory);
    Totals totals =
        run_passes(search, options, supervisor ? &*supervisor : extras.observer, extras.tuning);
    if (search.merges()) totals.table_bytes = search.findings.table->bytes();
    return totals;
}

Result run(Search& search, const Options& options) { return narrowed(run(search, options, {})); }

}  // namespace coppice::detail
