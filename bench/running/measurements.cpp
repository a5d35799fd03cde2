#include <coppice/bench/running/measurements.hpp>
#include <coppice/bench/running/worker.hpp>
#include <coppice/bench/solving/judge.hpp>
#include <coppice/kernels/text/names.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace coppice::bench {
namespace {

using results::Method;
using results::Record;
using results::StoredInstance;

constexpr std::size_t kept_wrong_answer_bytes = 4096;

Method sequential(const std::string& strategy) {
    return {strategy, name_of(Engine::sequential), 1};
}

Job job_for(Errand errand, const Plan& plan, const Case& source, const std::string& instance,
            const Method& method) {
    Job job{errand,
            source.entry->name,
            instance,
            source.goal,
            method,
            source.timing.limits,
            source.timing.min_time};
    job.folder = plan.suite.origin.folder;
    if (method.ranks) job.command = source.launcher;
    if (method.engine == program_engine) {
        job.command = std::ranges::find(source.programs, method.strategy, &Program::name)->command;
    }
    return job;
}

// Parallel only where the case is, since a user's strategy need not be safe on threads.
Method reference_method(const Case& source) {
    const std::string& strategy = default_strategy(source.entry->kernel, source.goal).name;
    if (source.engines == std::vector{Engine::sequential}) return sequential(strategy);
    return {strategy, name_of(Engine::steal), usable_cores()};
}

void judge_record(Record& record, const Case& source, const StoredInstance& stored,
                  const results::Reference* reference) {
    if (record.status != results::Status::complete) return;
    const Instance instance = read_instance(*source.entry, stored.text, stored.name);
    const Evidence evidence{source.family != nullptr ? source.family->solvable : std::nullopt,
                            reference, record.key.method.engine == program_engine};
    const std::string answer = record.answer.value_or("");
    const Verdict verdict = judge({source.entry->kernel, instance, source.goal}, answer, evidence);
    record.solutions = verdict.solutions;
    record.objective = verdict.objective;
    record.verified = verdict.verified;
    record.message = verdict.fault;
    if (!verdict.fault || verdict.refutes_reference) return;
    record.status = results::Status::wrong_answer;
    record.answer = answer.substr(0, kept_wrong_answer_bytes);
    record.iterations.reset();
    record.seconds.reset();
    record.cpu_seconds.reset();
}

// For each engine on threads, the most threads on the lowest rung, whose search is the longest.
std::map<std::string, Method> widest_by_engine(const std::vector<Method>& methods) {
    std::map<std::string, Method> widest;
    for (const Method& method : methods) {
        if (method.threads <= 1 || method.ranks) continue;
        if (Method& kept = widest[method.engine]; method.threads > kept.threads) kept = method;
    }
    return widest;
}

}  // namespace

void try_launcher(const Plan& plan, const Case& source, const std::stop_token& stop) {
    if (std::ranges::count(source.engines, Engine::mpi) == 0) return;
    Job job = job_for(Errand::greet, plan, source, "", {.ranks = std::ranges::max(source.ranks)});
    job.limits = {};
    const Record record = dispatch(job, stop).record;
    if (record.status == results::Status::complete) return;
    throw std::invalid_argument(fmt::format("case {}: the launcher ({}) cannot start {} ranks: {}",
                                            quote(source.name), shell_line(source.launcher),
                                            *job.method.ranks, record.message.value_or("")));
}

StoredInstance prepare_instance(const Plan& plan, const PlannedInstance& planned,
                                const std::string& program, const std::stop_token& stop) {
    const Case& source = plan.case_of(planned);
    StoredInstance stored{planned.name, source.name, source.entry->name};
    if (source.family == nullptr) {
        stored.text = source.files[planned.ordinal].text;
    } else {
        const Recipe recipe = recipe_of(source, planned.ordinal);
        stored.family = recipe.family->name;
        stored.parameters = recipe.settings;
        stored.seed = recipe.seed;
        stored.index = recipe.index;
        stored.text = generate_text(*source.entry, recipe, program);
    }
    // A format that cannot read what it wrote is better refused now than recorded as crashes.
    read_instance(*source.entry, stored.text, stored.name);

    const Method method = reference_method(source);
    Record found = dispatch(job_for(Errand::solve, plan, source, stored.text, method), stop).record;
    judge_record(found, source, stored, nullptr);
    stored.reference = {method.strategy, found.status, found.solutions, found.answer,
                        found.objective};
    return stored;
}

Record measure_cell(const Plan& plan, const Cell& cell, int round, const StoredInstance& instance,
                    const std::stop_token& stop) {
    const Case& source = plan.case_of(cell);
    const Method& method = plan.method_of(cell);
    Reply reply = dispatch(job_for(Errand::measure, plan, source, instance.text, method), stop);
    Record record = std::move(reply.record);
    record.key = {source.name, instance.name, method, round};
    record.kernel = instance.kernel;
    record.family = instance.family;
    record.parameters = instance.parameters;
    record.goal = name_of(source.goal);
    judge_record(record, source, instance, &instance.reference);
    for (std::string& answer : reply.other_answers) {
        if (record.status != results::Status::complete) break;
        record.answer = std::move(answer);
        judge_record(record, source, instance, &instance.reference);
    }
    return record;
}

results::Profile profile_instance(const Plan& plan, const PlannedInstance& planned,
                                  const StoredInstance& instance, const std::stop_token& stop) {
    const Case& source = plan.case_of(planned);
    const auto look = [&](Errand errand, const Method& method, std::chrono::nanoseconds most) {
        Job job = job_for(errand, plan, source, instance.text, method);
        job.limits.time = std::min(job.limits.time, most);
        job.min_time = {};
        return dispatch(job, stop);
    };
    results::Profile profile{source.name, instance.name};
    for (const std::string& strategy : source.strategies) {
        Reply reply = look(Errand::depths, sequential(strategy), depths_time_limit);
        if (reply.depths.empty()) continue;
        profile.depths.push_back(
            {strategy, std::move(reply.depths), reply.record.status == results::Status::complete});
    }
    for (const auto& [engine, method] : widest_by_engine(plan.methods[planned.case_index])) {
        Reply reply = look(Errand::timeline, method, timeline_time_limit);
        if (reply.spans.empty()) continue;
        const double seconds = std::ranges::max(reply.spans, {}, &results::BusySpan::end).end;
        profile.timelines.push_back({method, seconds,
                                     reply.record.status == results::Status::complete,
                                     std::move(reply.spans)});
    }
    return profile;
}

}  // namespace coppice::bench
