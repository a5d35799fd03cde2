#include <coppice/bench/checking/check.hpp>
#include <coppice/bench/running/process.hpp>
#include <coppice/bench/running/worker.hpp>
#include <coppice/bench/solving/judge.hpp>
#include <coppice/bench/suite/plan.hpp>

namespace coppice::bench {
namespace {

// Most judges promise that there is a solution, and so have no answer for when there is none.
bool is_fair_to_ask(const Kernel& kernel, const Outcome& truth, const Sampling& sampling) {
    return truth.result.solutions > 0 || kernel.default_goal == Goal::count || sampling.family ||
           kernel.no_solution != Kernel{}.no_solution;
}

std::optional<std::string> fault_in(const results::Record& record, const Question& question,
                                    const Outcome& truth, const std::string& strategy) {
    if (record.status != results::Status::complete) return record.message;
    const results::Reference reference{strategy, results::Status::complete, truth.result.solutions,
                                       answer_text(question, truth), truth.objective};
    return judge(question, record.answer.value_or(""),
                 {.reference = &reference, .any_solution_will_do = true})
        .fault;
}

}  // namespace

Checked check_program(const Entry& entry, const std::vector<std::string>& command,
                      const Sampling& sampling) {
    const Kernel& kernel = entry.kernel;
    if (kernel.default_goal == Goal::all) {
        throw std::invalid_argument("an outside program cannot serve the goal 'all'");
    }
    find_executable(command.front(), ".");
    const Strategy& strategy = default_strategy(kernel, kernel.default_goal);
    Job job{.method = {.engine = std::string(program_engine)},
            .limits = {.time = sampling.time_limit},
            .command = command};
    Checked checked;
    for (const Sample& sample : judge_samples_of(entry, sampling)) {
        const Instance instance = read_instance(entry, sample.text, "the generated instance");
        const Question question{kernel, instance, kernel.default_goal};
        const Outcome truth = solve(question, strategy,
                                    {.engine = Engine::sequential,
                                     .time_limit = sampling.time_limit,
                                     .stop = sampling.stop});
        if (sampling.stop.stop_requested()) throw Interrupted();
        if (truth.result.status != Status::complete) {
            ++checked.unfinished;
            continue;
        }
        if (!is_fair_to_ask(kernel, truth, sampling)) continue;

        job.instance = sample.text;
        ++checked.instances;
        ++checked.searches;
        if (const auto fault =
                fault_in(dispatch(job, sampling.stop).record, question, truth, strategy.name)) {
            checked.finding = {sample, *fault};
            break;
        }
    }
    return checked;
}

}  // namespace coppice::bench
