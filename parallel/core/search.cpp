#include <coppice/parallel/core/guide.hpp>
#include <coppice/parallel/core/search.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/traits.hpp>

namespace coppice::detail {
namespace {

bool begins_with_a_solution(const Task& task) {
    struct Glance final : Guide {
        bool has_peeked = false;
        bool has_seen = false;

        Turn meet(const Spot& /*spot*/) override {
            return std::exchange(has_peeked, true) ? Turn::stop : Turn::peek;
        }
        void see_solution(const Spot& /*spot*/, std::uint64_t /*worth*/) override {
            has_seen = true;
        }
    } glance;
    task.trace(glance);
    return glance.has_seen;
}

}  // namespace

VectorPath best_vector_path() {
#ifdef __x86_64__
    __builtin_cpu_init();  // a search may run before main
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        return VectorPath::avx2;
    }
#endif
    return VectorPath::portable;
}

bool Search::repeats_nodes(Engine engine) const {
    return !traits().order_matters || !traits_of(engine).is_parallel;
}

void Search::begin(const Plan& plan) {
    plan_ = plan;
    if (!traits_of(goal_).has_objective) plan_.initial_bound.reset();
    findings.minimises = traits().minimises;
    findings.counts_wide = plan.counts_wide;
    findings.packs_solutions = plan.travels || (plan.is_stored && goal_ != Goal::all);
    findings.restart(plan_.initial_bound);
}

std::unique_ptr<Kept> Search::accept(std::string_view packed) {
    const std::optional<Objective> before = findings.objective();
    Walked walked = advance_by(*unpack(packed), 1, Pause::for_good);
    if (walked.error) std::rethrow_exception(walked.error);
    const bool was_taken =
        walked.hit || walked.counts.solutions > 0 || findings.objective() != before;
    // Under `best`, it may have been beaten on its way here.
    if (was_taken || begins_with_a_solution(*unpack(packed))) return std::move(walked.hit);
    throw NotReplayable(
        "the tree cannot be replayed: a stored path no longer leads to a solution. Give every rank "
        "the same problem, and make expand undo every change");
}

}  // namespace coppice::detail
