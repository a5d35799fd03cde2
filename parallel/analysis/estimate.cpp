#include <coppice/parallel/analysis/estimate.hpp>
#include <coppice/parallel/core/memory.hpp>
#include <coppice/parallel/engines/pace.hpp>
#include <coppice/parallel/errors.hpp>

#include <array>
#include <cmath>

namespace coppice::detail {
namespace {

// Times a real walk from within, and pauses it only at the end. A pause makes every child of the
// nodes on the path without entering any, which in a wide tree would swamp the cost of the walk.
class TimedWalk final : public Pacer {
public:
    explicit TimedWalk(Clock::duration time) : time_(time) {}

    Grant refuel(Request request) noexcept override {
        if (request.stride == 0) return {};
        const Mark now{Clock::now(), request.nodes};
        slice_ = slice_ == 0 ? 1 : next_slice(slice_, now.time - last_.time, tuning);
        last_ = now;
        if (now.nodes > 0 && now.time - start_.time >= time_ / stretches * (ended_ + 1)) {
            const double cost = cost_between(std::exchange(stretch_start_, now), now);
            least_ = std::min(least_, cost);
            most_ = std::max(most_, cost);
            ++ended_;
        }
        return ended_ < stretches ? Grant{slice_} : Grant{0, Pause::for_good};
    }

    // Seconds per node, just after the walk: the mean, and the least and the most over its
    // stretches.
    Range cost_of_a_node(std::uint64_t nodes) const {
        const Mark end = ended_ == stretches ? last_ : Mark{Clock::now(), nodes};
        const double mean = cost_between(start_, end);
        return {mean, std::min(least_, mean), std::max(most_, mean)};
    }

private:
    struct Mark {
        Clock::time_point time;
        std::uint64_t nodes = 0;
    };

    static constexpr int stretches = 8;
    static constexpr Tuning tuning{.slice = std::chrono::microseconds(500),
                                   .largest_slice = 1 << 16};

    static double cost_between(const Mark& from, const Mark& to) {
        return std::chrono::duration<double>(to.time - from.time).count() /
               static_cast<double>(to.nodes - from.nodes);
    }

    const Clock::duration time_;
    const Mark start_{Clock::now()};
    Mark stretch_start_ = start_;
    Mark last_ = start_;
    Fuel slice_ = 0;
    int ended_ = 0;  // stretches
    double least_ = HUGE_VAL;
    double most_ = 0;
};

}  // namespace

Estimate estimate(Search& search, std::uint64_t seed, std::chrono::nanoseconds budget,
                  const Options& options) {
    const bool has_bound = search.goal() == Goal::best && options.initial_bound;
    if (search.goal() != Goal::count && !has_bound) {
        throw BadRequest(
            "only a tree that does not change can be estimated: use the goal count, or best with "
            "an initial bound");
    }
    if (search.passes) {
        throw BadRequest(
            "a search in passes cannot be estimated, since each pass decides the next");
    }
    search.begin({.counts_wide = true,
                  .initial_bound = options.initial_bound,
                  .vectors = options.simd ? best_vector_path() : VectorPath::none,
                  .merges = options.merge,
                  .table_bytes = options.table_bytes});
    require_no_memory(search, "an estimate");

    // A real walk finishes a small tree, and shows what a node costs in a large one.
    std::unique_ptr<Task> task = search.root();
    TimedWalk walk(budget / 3);
    const Walked real = task->advance(walk);
    if (real.error) std::rethrow_exception(real.error);
    const Range cost = walk.cost_of_a_node(real.counts.nodes);
    Estimate result{.exact = !task->extent().has_work};
    const auto walked = static_cast<double>(real.counts.nodes);

    Range& nodes = result.nodes;
    if (result.exact) {
        nodes = {walked, walked, walked};
    } else {
        search.findings.restart(search.code_to_beat());  // the walk may have beaten it
        task = search.root();
        const Probed probed =
            probe_below(std::array<const Task*, 1>{task.get()}, seed, budget - budget / 3);
        nodes = probed.nodes;
        result.probes = probed.probes;
        result.alike = probed.are_alike && probed.all_finished;
        result.skewed = probed.is_skewed() || result.alike;
        if (!std::isfinite(nodes.high)) {
            throw TooLarge("the tree has more than 1e308 nodes, too many to estimate");
        }
        // Probes that fall short of what was really walked have missed most of the tree.
        if (nodes.high < walked) result.skewed = true;
        const double reach = nodes.high / nodes.value;
        result.is_upper_bound = search.merges();
        nodes.low = result.is_upper_bound ? walked : std::max(nodes.low, walked);
        nodes.value = std::max(nodes.value, walked);
        nodes.high = nodes.value * reach;
    }
    result.seconds = {nodes.value * cost.value, nodes.low * cost.low, nodes.high * cost.high};
    return result;
}

}  // namespace coppice::detail
