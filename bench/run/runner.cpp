#include <coppice/base/error.hpp>
#include <coppice/bench/run/added_rounds.hpp>
#include <coppice/bench/run/calibration.hpp>
#include <coppice/bench/run/machine.hpp>
#include <coppice/bench/run/measurements.hpp>
#include <coppice/bench/run/pending.hpp>
#include <coppice/bench/run/referee.hpp>
#include <coppice/bench/run/runner.hpp>
#include <coppice/bench/suite/identity.hpp>
#include <coppice/results/store/reader.hpp>
#include <coppice/results/store/writer.hpp>

#include <fmt/chrono.h>

#include <cmath>

namespace coppice::bench {
namespace {

results::CaseInfo info_of(const Case& source) {
    results::CaseInfo info{
        source.name,           source.kernel->name,
        source.goal,           source.baseline.value_or(source.kernel->strategies.front().name),
        source.strategies,     source.swept,
        source.settings.rounds};
    for (const Program& program : source.programs) info.strategies.push_back(program.name);
    info.time_limit = std::chrono::duration<double>(source.settings.time_limit).count();
    for (const auto& [file, answer] : source.known) {
        if (!info.known) info.known.emplace();
        info.known->emplace(file, std::to_string(answer));
    }
    info.conditions = conditions_of(source);
    info.ideas.emplace();
    for (const std::string& name : source.strategies) {
        const Strategy& strategy = find_strategy(*source.kernel, name, source.goal);
        info.ideas->push_back({name, std::nullopt, strategy.idea});
        for (const detail::Parameter& option : strategy.options) {
            info.ideas->push_back({name, option.name, option.meaning});
        }
    }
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
        .shards = {{plan.shard.index, describe_machine(), now, plan.measurements()}},
        .other_builds = context.other_builds,
        .stopping_rule = context.stopping_rule};
    if (context.counter) manifest.instruction_counter = name_of(*context.counter);
    for (const Case& source : plan.suite.cases) manifest.cases.push_back(info_of(source));
    return manifest;
}

// One instance per case, from the middle of its sweep: neither trivial nor out of reach. Where
// rules or options vary, one at each point.
bool is_profiled(const Plan& plan, const PlannedInstance& planned) {
    const Case& source = plan.case_of(planned);
    if (!source.settings.profile) return false;
    if (!source.variants.empty() && source.family) return planned.ordinal % source.instances == 0;
    return planned.ordinal == source.points.size() / 2 * source.instances;
}

std::optional<std::string> file_of(const Case& source, const PlannedInstance& planned) {
    return source.family ? std::nullopt : std::optional(source.files[planned.ordinal].file);
}

std::optional<std::int64_t> known_answer(const Case& source, const PlannedInstance& planned) {
    const auto known = source.known.find(file_of(source, planned).value_or(""));
    return known == source.known.end() ? std::nullopt : std::optional(known->second);
}

results::StoredInstance make_instance(const Plan& plan, const PlannedInstance& planned,
                                      const std::string& program) {
    const Case& source = plan.case_of(planned);
    results::StoredInstance stored{planned.name, source.name, source.kernel->name};
    if (source.family == nullptr) {
        stored.text = source.files[planned.ordinal].text;
    } else {
        const Recipe recipe = source.recipe(planned.ordinal);
        stored.family = recipe.family->name;
        stored.parameters = recipe.settings;
        stored.seed = recipe.seed;
        stored.index = recipe.index;
        stored.text = generate_text(*source.kernel, recipe, program);
    }
    stored.known = known_answer(source, planned);
    // A format that cannot read what it wrote is better refused now than recorded as crashes.
    read_instance(*source.kernel, stored.text, stored.name);
    return stored;
}

bool is_finding(const results::Record& record) {
    return outcome_of(record.status) == results::Outcome::failed ||
           (record.is_complete() && record.message);
}

class Runner {
public:
    Runner(const Plan& plan, const RunContext& context, Executor& executor)
        : plan_(plan),
          context_(context),
          measurer_(plan, executor, context.counter),
          referee_(plan, executor),
          pending_(plan),
          added_(plan, pending_),
          writer_(
              context.directory, manifest_of(plan, context),
              [this](const results::Record& record) {
                  pending_.enter(record);
                  added_.recall(record);
                  referee_.recall(record);
              },
              context.extends ? results::IfChanged::extend : results::IfChanged::refuse),
          sitting_(writer_.manifest().sitting()) {
        const bool may_exceed_plan = sitting_ || writer_.manifest().stopping_rule;
        if (const auto& key = pending_.first_unplanned(); key && !may_exceed_plan) {
            throw UserError("{}: the record of {} by {} in round {} is not in the plan",
                            (context.directory / "records.jsonl").string(), key->instance,
                            describe(key->method), key->round);
        }
        writer_.set_planned(plan.measurements() + pending_.unplanned());
    }

    void store_instances() {
        for (std::size_t i = 0; i < plan_.instances.size(); ++i) {
            context_.on_progress({"solving references", i, plan_.instances.size()});
            referee_.recall(load(plan_.instances[i]));
        }
    }

    void measure_rounds() {
        for (int round = 1; round <= plan_.rounds(); ++round) {
            measure_round(plan_.cells_in_round(round), round);
        }
        const auto measure = std::bind_front(&Runner::measure_round, this);
        if (writer_.manifest().stopping_rule) added_.finish_begun(measure);
        for (bool goes_on = context_.stopping_rule.has_value(); goes_on;) {
            goes_on = added_.add(results::read_run(context_.directory), measure);
        }
        writer_.set_planned(plan_.measurements() + pending_.unplanned());
        if (calibrator_) writer_.append(calibrator_->measure());
    }

    void store_profiles() {
        for (const PlannedInstance& planned : plan_.instances) {
            if (!is_profiled(plan_, planned)) continue;
            const std::optional<results::Profile> stored = writer_.find_profile(planned.name);
            if (stored && !sitting_) continue;
            context_.on_progress({"profiling", planned.case_index, plan_.suite.cases.size()});
            results::Profile profile =
                stored.value_or(results::Profile{plan_.case_of(planned).name, planned.name});
            measurer_.complete(profile, planned, load(planned).text);
            if (profile != stored) writer_.store(profile);
        }
    }

    // Later evidence may confirm or refute a record. Returns false if any failed or is disputed.
    bool review_records() {
        bool all_right = true;
        writer_.revise_records([&](results::Record& record) {
            referee_.rule_on(record);
            all_right = all_right && !is_finding(record);
        });
        return all_right;
    }

private:
    void measure_round(const std::vector<std::uint32_t>& cells, int round) {
        for (const std::uint32_t position : plan_.order(cells, round)) {
            if (!pending_.is_due(position, round)) continue;
            if (!calibrator_)
                writer_.append(calibrator_.emplace(plan_.shard.index, sitting_).measure());
            report_progress();
            const auto start = std::chrono::steady_clock::now();
            measure(plan_.cells[position], round);
            added_.note_cost(position, std::chrono::steady_clock::now() - start);
            if (calibrator_->is_due()) writer_.append(calibrator_->measure());
        }
    }

    void report_progress() const {
        if (pending_.remaining() > 0 || !context_.stopping_rule) {
            return context_.on_progress(
                {"measuring", pending_.entered(), pending_.entered() + pending_.remaining()});
        }
        const double budget = std::ceil(context_.stopping_rule->budget_seconds);
        context_.on_progress({"adding rounds (seconds of budget used)",
                              static_cast<std::uint64_t>(std::min(added_.seconds_spent(), budget)),
                              static_cast<std::uint64_t>(budget)});
    }

    void measure(const Cell& cell, int round) {
        const Case& source = plan_.case_of(cell);
        const Method& method = plan_.method_of(cell);
        const PlannedInstance& planned = plan_.instances[cell.instance];
        const results::StoredInstance stored = load(planned);
        results::StoredInstance instance = stored;
        results::Record record{{source.name, instance.name, method, round},
                               {instance.kernel, instance.family, instance.parameters, source.goal},
                               {},
                               file_of(source, planned),
                               sitting_};
        for (const Measurement& measured : measurer_.time(planned, method, instance.text)) {
            static_cast<Measurement&>(record) = measured;
            referee_.admit(record, instance);
            if (!record.is_complete()) break;
        }
        if (instance != stored) writer_.store(instance);
        writer_.append(record);
        pending_.enter(record);
    }

    // One that is missing or damaged is made again.
    results::StoredInstance load(const PlannedInstance& planned) {
        if (auto stored = writer_.find_instance(planned.name)) {
            const std::optional<std::int64_t> known = known_answer(plan_.case_of(planned), planned);
            if (std::exchange(stored->known, known) != known) writer_.store(*stored);
            return std::move(*stored);
        }
        results::StoredInstance instance = make_instance(plan_, planned, context_.program);
        referee_.solve_references(instance);
        writer_.store(instance);
        return instance;
    }

    const Plan& plan_;
    const RunContext& context_;
    Measurer measurer_;
    Referee referee_;
    PendingMeasurements pending_;
    AddedRounds added_;
    results::RunWriter writer_;
    const std::optional<int> sitting_;
    std::optional<Calibrator> calibrator_;  // from the first measurement on
};

}  // namespace

bool run_plan(const Plan& plan, const RunContext& context, Executor& executor) {
    Measurer(plan, executor).try_launchers();
    Runner runner(plan, context, executor);
    runner.store_instances();
    runner.measure_rounds();
    const bool all_right = runner.review_records();
    runner.store_profiles();
    return all_right;
}

double longest_seconds(const Plan& plan) {
    constexpr double most_references = 3;  // the default strategy, a second, and the baseline
    std::chrono::duration<double> total{};
    for (const PlannedInstance& planned : plan.instances) {
        const Case& source = plan.case_of(planned);
        const CaseSettings& settings = source.settings;
        const std::chrono::duration<double> each = longest_time(settings);
        const bool has_references = settings.reference && !known_answer(source, planned);
        total += (has_references ? most_references : 0) * settings.time_limit +
                 each * settings.rounds * plan.methods[planned.case_index].size();
        if (!is_profiled(plan, planned)) continue;
        total += std::min(settings.time_limit, depths_time_limit) * source.strategies.size() +
                 std::min(settings.time_limit, timeline_time_limit) * source.engines.size();
    }
    return total.count();
}

}  // namespace coppice::bench
