#include <coppice/parallel/core/guide.hpp>
#include <coppice/parallel/core/merge_table.hpp>
#include <coppice/parallel/core/search.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/traits.hpp>

namespace coppice::detail {
namespace {

bool begins_with_a_solution(const Task& task) {
    Glance glance;
    task.trace(glance);
    return glance.has_seen_solution;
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

PruningRule merge_rule() { return {"merge", "An equal state was searched before"}; }

void Search::declare_key(std::size_t words) {
    key_words_ = words;
    merge_rule_ = merge_rule();
}

// A solution must beat 3.5 just as it must beat 3, if higher is better.
std::optional<ObjectiveCode> Search::code_to_beat() const {
    if (!plan_.initial_bound) return std::nullopt;
    if (std::isnan(*plan_.initial_bound)) throw BadRequest("initial_bound is NaN: give a number");
    return code_of_bound(*plan_.initial_bound, findings.has_real_objective, findings.minimises);
}

// A subtree that a checkpoint interrupts is not stored, and the cap may depend on the machine.
bool Search::repeats_nodes(Engine engine) const {
    if (merges()) {
        return !traits_of(engine).is_parallel && !plan_.is_stored &&
               !findings.table->has_reached_its_cap();
    }
    return !traits().order_matters || !traits_of(engine).is_parallel;
}

void Search::begin(const Plan& plan) {
    plan_ = plan;
    if (!traits_of(goal_).has_objective) plan_.initial_bound.reset();
    const SearchTraits own = traits();
    findings.minimises = own.minimises;
    findings.has_real_objective = own.has_real_objective;
    findings.counts_wide = plan.counts_wide;
    findings.packs_solutions = plan.travels || (plan.is_stored && goal_ != Goal::all);
    findings.restart(code_to_beat());
    if (passes) passes->reset();
    findings.table.reset();
    if (plan.merges && merge_rule_ && merge_rule_->is_on()) {
        findings.table = std::make_shared<MergeTable>(*merge_rule_, key_words_, plan.table_bytes);
    }
}

std::unique_ptr<Kept> Search::accept(std::string_view packed) {
    const std::optional<ObjectiveCode> before = findings.code();
    Walked walked = advance_by(*unpack(packed), 1, Pause::for_good);
    if (walked.error) std::rethrow_exception(walked.error);
    const bool was_taken = walked.hit || walked.counts.solutions > 0 || findings.code() != before;
    // Under `best`, it may have been beaten on its way here.
    if (was_taken || begins_with_a_solution(*unpack(packed))) return std::move(walked.hit);
    throw NotReplayable(
        "the tree cannot be replayed: a stored path no longer leads to a solution. Give every rank "
        "the same problem, and make expand undo every change");
}

}  // namespace coppice::detail
