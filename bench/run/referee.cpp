#include <coppice/bench/run/referee.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::bench {
namespace {

using results::Record;
using results::Reference;
using results::StoredInstance;
using results::Voucher;

// Parallel only where the case is, since a user's strategy need not be safe on threads.
Method quickest_method(const Case& source, const std::string& strategy) {
    const bool is_parallel = source.engines != std::vector{Engine::sequential};
    return results::method_of(strategy, is_parallel ? Engine::steal : Engine::sequential,
                              usable_cores());
}

}  // namespace

Referee::Referee(const Plan& plan, Executor& executor) : executor_(executor), verifier_(executor) {
    for (const PlannedInstance& planned : plan.instances) {
        const Case& source = plan.case_of(planned);
        dossiers_.emplace(planned.name,
                          Dossier{source, {*source.kernel, source.goal, source.family}});
    }
}

Reference Referee::solve(const StoredInstance& instance, const Method& method) {
    const Case& source = dossiers_.at(instance.name).source;
    Measurement found = measurement_of(executor_.ask(
        SolveOnce{{source.kernel->name, instance.text, source.goal, method, source.settings}}));
    verifier_.verify(found, *source.kernel, source.goal, instance);
    return {method.strategy, found.status,   found.solutions,     found.answer,
            found.objective, found.minimise, method.is_parallel()};
}

void Referee::add_reference(StoredInstance& instance, const Method& method) {
    if (!instance.other_references) instance.other_references.emplace();
    instance.other_references->push_back(solve(instance, method));
    recall(instance);
}

void Referee::solve_references(StoredInstance& instance) {
    const Dossier& dossier = dossiers_.at(instance.name);
    const Case& source = dossier.source;
    // Only a strategy can tell which way an objective is better.
    const bool is_needed = source.strategies.empty() && traits_of(source.goal).has_objective;
    if (!is_needed && (instance.known || !source.settings.reference)) {
        instance.reference.status = RecordStatus::stopped;
        return recall(instance);
    }
    const std::string& first = default_strategy(*source.kernel, source.goal).name;
    instance.reference = solve(instance, quickest_method(source, first));
    recall(instance);

    std::vector<std::string> others = source.strategies;
    const bool is_measured = std::erase(others, first) > 0;
    if (!is_measured || others.empty() || instance.reference.status != RecordStatus::complete)
        return;
    if (dossier.evidence.rule_on(*dossier.reference).voucher != Voucher::nothing) return;
    add_reference(instance, quickest_method(source, others.back()));
    settle_conflict(instance);
}

// A baseline that crashed has left no claim, and is not asked again.
void Referee::settle_conflict(StoredInstance& instance) {
    const Dossier& dossier = dossiers_.at(instance.name);
    if (!dossier.evidence.needs_baseline()) return;
    const std::string& baseline = dossier.source.kernel->strategies.front().name;
    const auto is_baselines = [&](const Reference& reference) {
        return reference.strategy == baseline && reference.parallel != true;
    };
    if (is_baselines(instance.reference)) return;
    if (instance.other_references && std::ranges::any_of(*instance.other_references, is_baselines))
        return;
    add_reference(instance, results::method_of(baseline, Engine::sequential));
}

void Referee::recall(const StoredInstance& instance) {
    Dossier& dossier = dossiers_.at(instance.name);
    dossier.evidence.add(instance);
    dossier.reference = claim_of(instance.reference);
    dossier.reference_is_invalid = instance.reference.status == RecordStatus::wrong_answer;
}

void Referee::recall(const Record& record) {
    if (!dossiers_.contains(record.instance)) return;  // an earlier sitting's
    dossiers_.at(record.instance).evidence.add(claim_of(record.method, record));
}

void Referee::admit(Record& record, StoredInstance& instance) {
    verifier_.verify(record, *dossiers_.at(instance.name).source.kernel, record.goal, instance);
    if (record.objective && !record.minimise) record.minimise = instance.reference.minimise;
    recall(record);
    settle_conflict(instance);
    rule_on(record);
}

void Referee::rule_on(Record& record) const {
    if (!dossiers_.contains(record.instance)) return;
    const Dossier& dossier = dossiers_.at(record.instance);
    const std::optional<Claim> claim = claim_of(record.method, record);
    const Ruling ruling = claim ? dossier.evidence.rule_on(*claim) : Ruling();
    record.vouched_by = ruling.voucher;
    record.verified = ruling.voucher != Voucher::nothing;
    record.disputed = ruling.dispute.has_value();
    if (ruling.fault) mark_wrong(record, *ruling.fault);
    if (!record.is_complete()) return;

    // The default strategy need not have a record of its own to show that it is wrong.
    record.message = ruling.dispute;
    const std::optional<std::string> fault =
        dossier.reference_is_invalid ? "the verifier rejects its answer"
        : dossier.reference          ? dossier.evidence.rule_on(*dossier.reference).fault
                                     : std::nullopt;
    if (!fault || record.message) return;
    record.message =
        fmt::format("the reference search, by {}, is wrong: {}",
                    default_strategy(*dossier.source.kernel, record.goal).name, *fault);
}

}  // namespace coppice::bench
