#include <coppice/parallel/checkpoint/tracked_search.hpp>
#include <coppice/parallel/cluster.hpp>
#include <coppice/parallel/detail/autotuner.hpp>
#include <coppice/parallel/detail/extensions.hpp>
#include <coppice/parallel/engines/run.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/runtime/search_run.hpp>
#include <coppice/parallel/runtime/supervisor.hpp>
#include <coppice/parallel/traits.hpp>

#include <stdexcept>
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

Result run_engine(Search& search, const Options& options, Observer* observer) {
    search.plan_vectors(vector_plan(options));
    return traits_of(options.engine).uses_ranks ? run_on_cluster(search, options, observer)
                                                : run_locally(search, options, observer, Tuning{});
}

// A walk is short enough to replay at once, and long enough for its bookkeeping not to show.
Clock::duration walk_time_for(Clock::duration checkpoint_every) {
    using namespace std::chrono_literals;
    return std::min<Clock::duration>(checkpoint_every / 128, 2ms);
}

Result run_supervised(Search& search, const Options& options,
                      const std::function<bool()>& may_probe) {
    std::optional<TrackedSearch> tracked;
    if (!options.checkpoint.empty() && search.root_list()) {
        tracked.emplace(search, walk_time_for(options.checkpoint_every));
    }
    Search& searched = tracked ? *tracked : search;
    if (traits_of(options.engine).uses_ranks && options.cluster->rank() != 0) {
        return run_engine(searched, options, nullptr);
    }
    Supervisor supervisor(searched, options, /*is_in_place=*/!tracked, may_probe);
    return run_engine(searched, options, &supervisor);
}

}  // namespace

Result run_on_cluster(Search& search, const Options& options, Observer* observer) {
    return options.cluster->run(search, options, observer);
}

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
    TaskQueue& queue = run.queue();
    std::optional<HeldTask> held = queue.open(observer ? observer->start(search) : search.start());
    do {
        traits_of(options.engine).entry(run, std::move(*held));
        if (!queue.has_waiting() || run.is_at_limit()) break;
        if (run.is_halted()) observer->at_pause(queue, run.totals());
    } while ((held = queue.take_leftmost()));
    return run.conclude(search);
}

Result run(Search& search, const Options& options, Observer* observer) {
    return run_supervised(search, options, observer, {});
}

Result run_supervised(Search& search, const Options& options, Observer* observer,
                      const std::function<bool()>& may_probe) {
    check(options);
    if (traits_of(options.engine).uses_ranks) check_for_mpi(search, options);
    search.set_initial_bound(traits_of(search.goal()).has_objective ? options.initial_bound
                                                                    : std::nullopt);
    if (!options.on_progress && options.checkpoint.empty()) {
        return run_engine(search, options, observer);
    }
    return run_supervised(search, options, may_probe);
}

}  // namespace coppice::detail
