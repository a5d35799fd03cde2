#include <coppice/base/error.hpp>
#include <coppice/bench/run/calibration.hpp>
#include <coppice/bench/run/machine.hpp>
#include <coppice/bench/run/measurements.hpp>
#include <coppice/bench/run/pending.hpp>
#include <coppice/bench/run/runner.hpp>
#include <coppice/bench/suite/identity.hpp>
#include <coppice/results/store/writer.hpp>

#include <fmt/chrono.h>

namespace coppice::bench {
namespace {

results::CaseInfo info_of(const Case& source) {
    results::CaseInfo info{source.name,           source.kernel->name,
                           source.goal,           source.kernel->strategies.front().name,
                           source.strategies,     source.swept,
                           source.settings.rounds};
    for (const Program& program : source.programs) info.strategies.push_back(program.name);
    return info;
}

results::Manifest manifest_of(const Plan& plan, const RunContext& context) {
    const std::string now = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
    results::Manifest manifest{
        .name = plan.suite.name,
        .suite = plan.suite.origin.text,
        .suite_fingerprint = suite_fingerprint(plan.suite),
        .command = context.command,
        .build = context.build,
        .shard_count = plan.shard.count,
        .shards = {{plan.shard.index, describe_machine(), now, plan.measurements()}}};
    for (const Case& source : plan.suite.cases) manifest.cases.push_back(info_of(source));
    return manifest;
}

// One instance a case, from the middle of its sweep: neither trivial nor out of reach.
bool is_profiled(const Plan& plan, const PlannedInstance& planned) {
    const Case& source = plan.case_of(planned);
    return planned.ordinal == source.points.size() / 2 * source.instances;
}

class Runner {
public:
    Runner(const Plan& plan, const RunContext& context, Measurer& measurer)
        : plan_(plan),
          report_(context.on_progress),
          measurer_(measurer),
          pending_(plan),
          writer_(context.directory, manifest_of(plan, context),
                  [this](const results::Record& record) { pending_.enter(record); }) {}

    void store_instances(const std::string& program) {
        Progress progress{"solving references", 0, plan_.instances.size()};
        for (const PlannedInstance& planned : plan_.instances) {
            if (!writer_.find_instance(planned.name)) {
                report_(progress);
                writer_.store(measurer_.prepare(planned, program));
            }
            ++progress.done;
        }
    }

    void measure_rounds() {
        if (pending_.remaining() == 0) return;
        Calibrator calibrator(plan_.shard.index);
        writer_.append(calibrator.measure());
        for (int round = 1; round <= plan_.rounds(); ++round) {
            for (const std::uint32_t position : plan_.order(round)) {
                if (!pending_.is_due(position, round)) continue;
                measure(plan_.cells[position], round);
                if (calibrator.is_due() || pending_.remaining() == 0) {
                    writer_.append(calibrator.measure());
                }
            }
        }
    }

    void store_profiles() {
        for (const PlannedInstance& planned : plan_.instances) {
            if (!is_profiled(plan_, planned) || writer_.has_profile(planned.name)) continue;
            report_({"profiling", planned.case_index, plan_.suite.cases.size()});
            writer_.store(measurer_.profile(planned, load(planned)));
        }
    }

    bool has_failure() const { return pending_.has_failure(); }

private:
    void measure(const Cell& cell, int round) {
        report_({"measuring", pending_.entered(), pending_.entered() + pending_.remaining()});
        const results::Record record =
            measurer_.measure(cell, round, load(plan_.instances[cell.instance]));
        writer_.append(record);
        pending_.enter(record);
    }

    results::StoredInstance load(const PlannedInstance& planned) const {
        std::optional<results::StoredInstance> stored = writer_.find_instance(planned.name);
        if (stored) return std::move(*stored);
        throw UserError("the instance {} was removed during the run; run the command again",
                        planned.name);
    }

    const Plan& plan_;
    const OnProgress& report_;
    Measurer& measurer_;
    PendingMeasurements pending_;
    results::RunWriter writer_;
};

}  // namespace

bool run_plan(const Plan& plan, const RunContext& context, Executor& executor) {
    Measurer measurer(plan, executor);
    measurer.try_launchers();
    Runner runner(plan, context, measurer);
    runner.store_instances(context.program);
    runner.measure_rounds();
    runner.store_profiles();
    return !runner.has_failure();
}

double longest_seconds(const Plan& plan) {
    std::chrono::duration<double> total{};
    for (const PlannedInstance& planned : plan.instances) {
        const Case& source = plan.case_of(planned);
        const CaseSettings& settings = source.settings;
        const std::chrono::duration<double> each = longest_time(settings);
        total +=
            settings.time_limit + each * settings.rounds * plan.methods[planned.case_index].size();
        if (!is_profiled(plan, planned)) continue;
        total += std::min(settings.time_limit, depths_time_limit) * source.strategies.size() +
                 std::min(settings.time_limit, timeline_time_limit) * source.engines.size();
    }
    return total.count();
}

}  // namespace coppice::bench
