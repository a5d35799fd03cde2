#include <coppice/bench/run/referee.hpp>
#include <coppice/results/verdict/rulings.hpp>

#include <algorithm>

namespace coppice::bench {
namespace {

using results::Record, results::Reference, results::StoredInstance;

// Parallel only where the case is, since a user's strategy need not be safe on threads.
Method quickest_method(const Case& source, const std::string& strategy) {
    const bool is_parallel = source.engines != std::vector{Engine::sequential};
    return with_strategy(
        results::method_of(strategy, is_parallel ? Engine::steal : Engine::sequential,
                           usable_cores()),
        find_strategy(*source.kernel, strategy, source.goal));
}

}  // namespace

Evidence Referee::evidence_on(const StoredInstance& instance, Goal goal) {
    Evidence evidence{instance.promises, recorded_[instance.name].claims};
    for (const Reference& one : instance.references) {
        if (const auto claim = claim_of(one.method, goal, one, one.sitting)) evidence.add(*claim);
    }
    return evidence;
}

void Referee::add_reference(const Case& source, StoredInstance& instance, const Method& method) {
    Measurement found = measurement_of(executor_.ask(
        SolveOnce{{source.kernel->name, instance.text, source.goal, method, source.settings}}));
    verifier_.verify(found, *source.kernel, source.goal, instance);
    instance.references.push_back({found, method, sitting_});
}

void Referee::solve_references(const Case& source, StoredInstance& instance) {
    // Only a strategy can tell which way an objective is better.
    const bool is_needed = source.strategies.empty() && traits_of(source.goal).has_objective;
    if (!is_needed && (instance.promises.known || !source.settings.reference)) return;
    const std::string& first = default_strategy(*source.kernel, source.goal).name;
    add_reference(source, instance, quickest_method(source, first));

    std::vector<std::string> others = source.strategies;
    const bool is_measured = std::erase(others, first) > 0;
    if (!is_measured || others.empty() || !instance.references.back().is_complete()) return;
    if (rule(evidence_on(instance, source.goal)).back().voucher != results::Voucher::nothing)
        return;
    add_reference(source, instance, quickest_method(source, others.back()));
    settle_conflict(source, instance);
}

// A baseline that crashed has left no claim, and is not asked again.
void Referee::settle_conflict(const Case& source, StoredInstance& instance) {
    const Strategy& baseline = source.kernel->strategies.front();
    if (!baseline.offers(source.goal) || !needs_baseline(evidence_on(instance, source.goal)))
        return;
    const Method method = plainest_method(baseline);
    if (std::ranges::count(instance.references, method, &Reference::method) == 0)
        add_reference(source, instance, method);
}

void Referee::recall(const Record& record) {
    if (const std::optional<Claim> claim = claim_of(record)) recorded_[record.instance].add(*claim);
}

void Referee::admit(const Case& source, Record& record, StoredInstance& instance) {
    for (const Reference& reference : instance.references) {
        if (record.objective && !record.minimise) record.minimise = reference.minimise;
    }
    const std::optional<Claim> claim = claim_of(record);
    if (!claim) return;
    const std::size_t position = recorded_[instance.name].add(*claim);
    settle_conflict(source, instance);
    note_ruling(record, rule(evidence_on(instance, source.goal))[position]);
}

}  // namespace coppice::bench
