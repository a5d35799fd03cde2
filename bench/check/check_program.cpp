#include <coppice/base/error.hpp>
#include <coppice/base/subprocess.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/check/check.hpp>
#include <coppice/bench/solving/verify.hpp>

namespace coppice::bench {
namespace {

// Most judges promise that there is a solution, and so have no answer for when there is none.
bool is_fair_to_ask(const Kernel& kernel, const Solved& truth, const Sampling& sampling) {
    return truth.result.solutions > 0 || kernel.default_goal == Goal::count || sampling.family ||
           kernel.no_solution != Kernel{}.no_solution;
}

std::optional<std::string> fault_in(const OrFailure<ProgramRuns>& reply, const Question& question,
                                    const Solved& truth, const std::string& strategy) {
    if (const auto* failure = std::get_if<Failure>(&reply)) return failure->message;
    const results::Reference reference{strategy, RecordStatus::complete, truth.result.solutions,
                                       answer_text(question, truth), truth.objective};
    return verify(question, std::get<ProgramRuns>(reply).answers.front(),
                  {.reference = &reference, .any_solution_will_do = true})
        .fault;
}

}  // namespace

Checked check_program(const Kernel& kernel, const std::vector<std::string>& command,
                      const Sampling& sampling, Executor& executor) {
    if (kernel.default_goal == Goal::all) {
        throw UserError("an outside program cannot serve the goal 'all'");
    }
    find_executable(command.front(), ".");
    const Strategy& strategy = default_strategy(kernel, kernel.default_goal);
    const CaseSettings settings{.min_time = std::chrono::nanoseconds(1),
                                .time_limit = sampling.time_limit};
    Checked checked;
    for (const Sample& sample : judge_samples_of(kernel, sampling)) {
        const Instance instance = read_instance(kernel, sample.text, "the generated instance");
        const Question question{kernel, instance, kernel.default_goal};
        const Solved truth = solve(question, strategy,
                                   {.engine = Engine::sequential,
                                    .time_limit = sampling.time_limit,
                                    .stop = sampling.stop});
        if (sampling.stop.stop_requested()) throw Interrupted();
        if (truth.result.status != Status::complete) {
            ++checked.unfinished;
            continue;
        }
        if (!is_fair_to_ask(kernel, truth, sampling)) continue;

        const auto reply =
            executor.ask(TimeProgram{{command}, without_comments(sample.text), settings});
        ++checked.instances;
        ++checked.searches;
        if (const auto fault = fault_in(reply, question, truth, strategy.name)) {
            checked.finding = {sample, *fault};
            break;
        }
    }
    return checked;
}

}  // namespace coppice::bench
