#include <coppice/bench/running/calibration.hpp>
#include <coppice/bench/running/ledger.hpp>
#include <coppice/bench/running/machine.hpp>
#include <coppice/bench/running/measurements.hpp>
#include <coppice/bench/running/runner.hpp>
#include <coppice/bench/running/worker.hpp>
#include <coppice/kernels/text/names.hpp>
#include <coppice/results/run_writer.hpp>

#include <fmt/chrono.h>
#include <fmt/format.h>

namespace coppice::bench {
namespace {

using results::RunWriter;

results::Case describe_case(const Case& source) {
    results::Case described{source.name,          source.entry->name,
                            name_of(source.goal), source.entry->kernel.strategies.front().name,
                            source.strategies,    source.swept,
                            source.timing.rounds};
    for (const Program& program : source.programs) described.strategies.push_back(program.name);
    return described;
}

results::Manifest manifest_of(const Plan& plan, const Occasion& occasion) {
    const std::string now = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
    results::Manifest manifest{
        .name = plan.suite.name,
        .suite = plan.suite.origin.text,
        .suite_fingerprint = plan.fingerprint,
        .command = occasion.command,
        .build = occasion.build,
        .shard_count = plan.shard.count,
        .shards = {{plan.shard.index, describe_machine(), now, plan.measurements()}}};
    for (const Case& source : plan.suite.cases) manifest.cases.push_back(describe_case(source));
    return manifest;
}

void store_instances(const Plan& plan, const Occasion& occasion, RunWriter& writer) {
    Progress progress{"solving references", 0, plan.instances.size()};
    for (const PlannedInstance& planned : plan.instances) {
        if (!writer.find_instance(planned.name)) {
            occasion.on_progress(progress);
            writer.store(prepare_instance(plan, planned, occasion.program, occasion.stop));
        }
        ++progress.done;
    }
}

results::StoredInstance load(const RunWriter& writer, const PlannedInstance& planned) {
    std::optional<results::StoredInstance> stored = writer.find_instance(planned.name);
    if (stored) return std::move(*stored);
    throw std::runtime_error(fmt::format(
        "the instance {} was removed during the run; run the command again", planned.name));
}

void measure_rounds(const Plan& plan, const Occasion& occasion, Ledger& ledger, RunWriter& writer) {
    if (ledger.remaining() == 0) return;
    Calibrator calibrator(plan.shard.index);
    writer.append(calibrator.measure());
    for (int round = 1; round <= plan.rounds(); ++round) {
        for (const std::uint32_t position : plan.order(round)) {
            if (!ledger.is_due(position, round)) continue;
            occasion.on_progress(
                {"measuring", ledger.entered(), ledger.entered() + ledger.remaining()});
            const Cell& cell = plan.cells[position];
            const results::Record record = measure_cell(
                plan, cell, round, load(writer, plan.instances[cell.instance]), occasion.stop);
            writer.append(record);
            ledger.enter(record);
            if (calibrator.is_due() || ledger.remaining() == 0) writer.append(calibrator.measure());
        }
    }
}

// One instance a case, from the middle of its sweep: neither trivial nor out of reach.
bool is_profiled(const Plan& plan, const PlannedInstance& planned) {
    const Case& source = plan.case_of(planned);
    return planned.ordinal == source.points.size() / 2 * source.instances;
}

void store_profiles(const Plan& plan, const Occasion& occasion, RunWriter& writer) {
    for (const PlannedInstance& planned : plan.instances) {
        if (!is_profiled(plan, planned) || writer.has_profile(planned.name)) continue;
        occasion.on_progress({"profiling", planned.case_index, plan.suite.cases.size()});
        writer.store(profile_instance(plan, planned, load(writer, planned), occasion.stop));
    }
}

}  // namespace

bool carry_out(const Plan& plan, const Occasion& occasion) {
    for (const Case& source : plan.suite.cases) try_launcher(plan, source, occasion.stop);
    RunWriter writer(occasion.directory, manifest_of(plan, occasion));
    Ledger ledger(plan);
    writer.for_each_record([&](const results::Record& record) { ledger.enter(record); });

    store_instances(plan, occasion, writer);
    measure_rounds(plan, occasion, ledger, writer);
    store_profiles(plan, occasion, writer);
    return !ledger.has_failure();
}

double longest_seconds(const Plan& plan) {
    std::chrono::duration<double> total{};
    for (const PlannedInstance& planned : plan.instances) {
        const Case& source = plan.case_of(planned);
        const Timing& timing = source.timing;
        const std::chrono::duration<double> each = longest_time(timing.limits, timing.min_time);
        total +=
            timing.limits.time + each * timing.rounds * plan.methods[planned.case_index].size();
        if (!is_profiled(plan, planned)) continue;
        using Nanoseconds = std::chrono::nanoseconds;
        total +=
            std::min<Nanoseconds>(timing.limits.time, depths_time_limit) * source.strategies.size();
        total +=
            std::min<Nanoseconds>(timing.limits.time, timeline_time_limit) * source.engines.size();
    }
    return total.count();
}

}  // namespace coppice::bench
