#include <coppice/base/error.hpp>
#include <coppice/bench/run/added_rounds.hpp>
#include <coppice/bench/run/calibration.hpp>
#include <coppice/bench/run/description.hpp>
#include <coppice/bench/run/measurements.hpp>
#include <coppice/bench/run/pending.hpp>
#include <coppice/bench/run/referee.hpp>
#include <coppice/bench/run/runner.hpp>
#include <coppice/results/store/reader.hpp>
#include <coppice/results/store/writer.hpp>
#include <coppice/results/verdict/rulings.hpp>

#include <malloc.h>

#include <cmath>

namespace coppice::bench {
namespace {

using results::Record;

// Where one build of a race finishes, another that stops at the limit may be a little slower or may
// never end. So it is tried again with a longer limit, and only a repeated stop is recorded.
constexpr int overtime_factor = 3;
constexpr int overtime_tries = 2;

// One measurement, given once for each different answer that its repeats gave.
using Answers = std::vector<Measurement>;

bool has_run_out_of_time(const Answers& answers) {
    return answers.front().status == RecordStatus::time_limit;
}

class Runner {
public:
    Runner(const Plan& plan, const RunContext& context, Executor& executor)
        : plan_(plan),
          context_(context),
          measurer_(plan, executor, context.counter),
          pending_(plan),
          added_(plan, pending_),
          writer_(context.directory, manifest_of(plan, context),
                  context.extends ? results::IfChanged::extend : results::IfChanged::refuse),
          sitting_(writer_.manifest().sitting()),
          referee_(executor, sitting_) {}

    void store_instances() {
        for (std::size_t i = 0; i < plan_.instances.size(); ++i) {
            context_.on_progress({"solving references", i, plan_.instances.size()});
            load(plan_.instances[i]);
        }
    }

    // Returns false if the run holds a crash, a wrong answer or a dispute.
    bool measure_rounds() {
        const auto measure = std::bind_front(&Runner::measure_round, this);
        bool all_right = take_stock();
        // Later evidence may clear a cell that was given up as wrong, which then lacks rounds.
        do {
            for (int round = 1; round <= plan_.rounds(); ++round)
                measure(plan_.cells_in_round(round), round);
            if (writer_.manifest().stopping_rule) added_.finish_begun(measure);
            for (bool goes_on = context_.stopping_rule.has_value(); goes_on;) {
                goes_on = added_.add(results::read_run(context_.directory), measure);
            }
            if (calibrator_) all_right = take_stock();
        } while (pending_.remaining() > 0);
        if (calibrator_) writer_.append(calibrator_->measure());
        return all_right;
    }

    void store_profiles() {
        for (const PlannedInstance& planned : plan_.instances) {
            const Case& source = plan_.case_of(planned);
            if (strategies_to_profile(source, planned).empty()) continue;
            const std::optional<results::Profile> stored = writer_.find_profile(planned.name);
            if (stored && !sitting_) continue;
            context_.on_progress({"profiling", planned.case_index, plan_.suite.cases.size()});
            results::Profile profile = stored.value_or(results::Profile{source.name, planned.name});
            const std::string text = load(planned).text;
            measurer_.add_depths(profile, planned, text);
            if (is_shown_in_plots(source, planned)) measurer_.add_timelines(profile, planned, text);
            if (profile != stored) writer_.store(profile);
        }
    }

private:
    // Rules on the run as it stands, and finds what is still to be measured.
    bool take_stock() {
        results::Run run = results::read_run(context_.directory);
        writer_.note_rulings(run);
        measurer_.check_programs(run.records);
        pending_.start_again(run.records);
        if (sitting_) {
            set_earlier_builds_apart(run, unfinished_rows());
            pending_.start_again(run.records);
        }
        const bool may_exceed_plan = sitting_ || writer_.manifest().stopping_rule;
        if (const auto& key = pending_.first_unplanned(); key && !may_exceed_plan) {
            throw UserError("{}: the record of {} by {} in round {} is not in the plan",
                            (context_.directory / "records.jsonl").string(), key->instance,
                            describe(key->method), key->round);
        }
        writer_.set_planned(plan_.measurements() + pending_.unplanned());
        for (const Record& record : run.records) {
            if (!calibrator_) added_.recall(record);
            referee_.recall(record);
            measurer_.recall(record);
        }
        const bool all_right = !has_findings(run);
        run = {};
        malloc_trim(0);  // each measurement forks, which takes longer the more this process holds
        return all_right;
    }

    // Under a stopping rule, any row may get more rounds.
    std::set<results::RowKey> unfinished_rows() const {
        std::set<results::RowKey> rows;
        for (int round = 1; round <= plan_.rounds(); ++round) {
            for (const std::uint32_t position : plan_.cells_in_round(round)) {
                if (!pending_.is_due(position, round) && !writer_.manifest().stopping_rule)
                    continue;
                const Cell& cell = plan_.cells[position];
                const Case& source = plan_.case_of(cell);
                const std::size_t ordinal = plan_.instances[cell.instance].ordinal;
                rows.emplace(source.name,
                             source.family ? source.recipe(ordinal).settings : Settings(),
                             plan_.method_of(cell));
            }
        }
        return rows;
    }

    void measure_round(const std::vector<std::uint32_t>& cells, int round) {
        for (const Plan::Heat& heat : plan_.order(cells, round)) measure_heat(heat, round);
    }

    void measure_heat(const Plan::Heat& heat, int round) {
        const auto is_contested = [&] {
            return heat.size() > 1 && std::ranges::any_of(heat, [&](auto cell) {
                       return pending_.has_finished_once(cell);
                   });
        };
        std::vector<std::pair<std::uint32_t, Answers>> undecided;
        for (const std::uint32_t position : heat) {
            if (!pending_.is_due(position, round)) continue;
            const bool has_overtime = is_contested();
            Answers answers = time(position, round, has_overtime);
            if (heat.size() > 1 && !has_overtime && has_run_out_of_time(answers)) {
                undecided.emplace_back(position, std::move(answers));
            } else {
                record(position, round, answers);
            }
        }
        for (const auto& [position, answers] : undecided)
            record(position, round, is_contested() ? time(position, round, true) : answers);
    }

    Answers time(std::uint32_t position, int round, bool has_overtime) {
        if (!calibrator_)
            writer_.append(calibrator_.emplace(plan_.shard.index, sitting_).measure());
        report_progress();
        const auto start = std::chrono::steady_clock::now();
        const Cell& cell = plan_.cells[position];
        const PlannedInstance& planned = plan_.instances[cell.instance];
        CaseSettings settings = plan_.case_of(cell).settings;
        if (has_overtime) settings.time_limit *= overtime_factor;
        Answers answers;
        for (int tries = has_overtime ? overtime_tries : 1; tries > 0; --tries) {
            answers =
                measurer_.time(planned, plan_.method_of(cell), load(planned), settings, round);
            if (!has_run_out_of_time(answers)) break;
        }
        added_.note_cost(position, std::chrono::steady_clock::now() - start);
        if (calibrator_->is_due()) writer_.append(calibrator_->measure());
        return answers;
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

    void record(std::uint32_t position, int round, const Answers& answers) {
        const Cell& cell = plan_.cells[position];
        const Case& source = plan_.case_of(cell);
        const PlannedInstance& planned = plan_.instances[cell.instance];
        results::StoredInstance instance = load(planned);
        const std::size_t references = instance.references.size();
        Record made{{source.name, instance.name, plan_.method_of(cell), round},
                    {instance.kernel, instance.family, instance.parameters, source.goal},
                    {},
                    file_of(source, planned),
                    sitting_};
        for (const Measurement& measured : answers) {
            static_cast<Measurement&>(made) = measured;
            referee_.admit(source, made, instance);
            if (!made.is_complete() || made.disputed) break;
        }
        if (instance.references.size() > references) writer_.store(instance);
        writer_.append(made);
        pending_.enter(made);
    }

    // One that is missing or damaged is made again.
    results::StoredInstance load(const PlannedInstance& planned) {
        const Case& source = plan_.case_of(planned);
        if (auto stored = writer_.find_instance(planned.name)) {
            const Promises promises = promises_of(source, planned);
            if (std::exchange(stored->promises, promises) != promises) writer_.store(*stored);
            return std::move(*stored);
        }
        results::StoredInstance instance = make_instance(source, planned, context_.program);
        referee_.solve_references(source, instance);
        writer_.store(instance);
        return instance;
    }

    const Plan& plan_;
    const RunContext& context_;
    Measurer measurer_;
    PendingMeasurements pending_;
    AddedRounds added_;
    results::RunWriter writer_;
    const std::optional<int> sitting_;
    Referee referee_;
    std::optional<Calibrator> calibrator_;  // from the first measurement on
};

}  // namespace

bool run_plan(const Plan& plan, const RunContext& context, Executor& executor) {
    Measurer(plan, executor).try_launchers();
    Runner runner(plan, context, executor);
    runner.store_instances();
    const bool all_right = runner.measure_rounds();
    runner.store_profiles();
    return all_right;
}

double longest_seconds(const Plan& plan) {
    constexpr double most_references = 3;  // the default strategy, a second, and the baseline
    std::chrono::duration<double> total{};
    for (const PlannedInstance& planned : plan.instances) {
        const Case& source = plan.case_of(planned);
        const CaseSettings& settings = source.settings;
        const int limits = source.rivals.empty()
                               ? settings.rounds
                               : 1 + overtime_factor * overtime_tries * settings.rounds;
        const bool has_references = settings.reference && !promises_of(source, planned).known;
        total += (has_references ? most_references : 0) * settings.time_limit +
                 std::chrono::duration<double>(longest_time(settings)) * limits *
                     plan.methods[planned.case_index].size();
        const std::size_t strategies = strategies_to_profile(source, planned).size();
        if (!is_shown_in_plots(source, planned)) {
            total += std::min(settings.time_limit, depths_time_limit) * strategies;
            continue;
        }
        total +=
            settings.time_limit * std::min(2 * strategies, plan.methods[planned.case_index].size());
        total += std::min(settings.time_limit, timeline_time_limit) * source.engines.size();
    }
    return total.count();
}

}  // namespace coppice::bench
