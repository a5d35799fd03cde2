#include <coppice/base/error.hpp>
#include <coppice/bench/check/trial.hpp>

namespace coppice::bench {
namespace {

using Outcomes = std::vector<Examined::Outcome>;

Examine::Subject subject_of(const Sample& sample) {
    return {sample.text, sample.recipe ? sample.recipe->family->solvable : std::nullopt};
}

// Notes the first fault in the tally. After a crash there are no outcomes.
Outcomes ask_worker(const Trial& trial, std::span<const Sample> samples,
                    std::vector<Examine::Subject> subjects, Checked& tally) {
    if (subjects.empty()) return {};
    // Nothing is repeated here, but a search on a busy machine gets the time that repeats would.
    const CaseSettings settings{.min_time = std::chrono::milliseconds(200),
                                .time_limit = trial.time_limit};
    const auto reply = trial.executor.ask(
        Examine{trial.kernel.name, std::move(subjects), trial.suspects, trial.dismissed, settings});
    if (const auto* failure = std::get_if<Failure>(&reply)) {
        const Step& step = failure->step;
        if (step.what.empty()) {
            throw UserError(
                "a worker could not start ({}); main must always call run_cli, with "
                "the same registry",
                failure->message);
        }
        const std::string cause = failure->status == RecordStatus::time_limit
                                      ? "it hung, well past the time limit"
                                      : failure->message;
        tally.finding = {samples[step.subject],
                         {fmt::format("{}: {}", step.what, cause), {step.strategy}}};
        return {};
    }
    const Outcomes& outcomes = std::get<Examined>(reply).outcomes;
    if (const auto& fault = outcomes.back().fault) {
        tally.finding = {samples[outcomes.size() - 1], *fault};
    }
    return outcomes;
}

Outcomes search_all(const Trial& trial, std::span<const Sample> samples, Checked& tally) {
    std::vector<Examine::Subject> subjects;
    for (const Sample& sample : samples) subjects.push_back(subject_of(sample));
    Outcomes outcomes = ask_worker(trial, samples, std::move(subjects), tally);
    for (const Examined::Outcome& outcome : outcomes) {
        tally.searches += outcome.finished;
        tally.unfinished += outcome.unfinished;
    }
    return outcomes;
}

// The program gets only instances whose answer is known, and that it is fair to ask.
void try_program(const Trial& trial, std::span<const Sample> samples, Checked& tally) {
    const Outcomes known = search_all(trial, samples, tally);
    const CaseSettings once{.min_time = std::chrono::nanoseconds(1),
                            .time_limit = trial.time_limit};
    std::vector<Sample> asked;
    std::vector<Examine::Subject> answered;
    for (std::size_t i = 0; i < known.size() && !tally.finding; ++i) {
        const Sample& sample = samples[i];
        if (known[i].finished == 0 || (sample.needs_solution && !known[i].has_solution)) continue;
        const auto reply = trial.executor.ask(TimeProgram{{trial.command},
                                                          sample.text,
                                                          once,
                                                          {},
                                                          trial.kernel.default_goal,
                                                          {},
                                                          trial.kernel.no_solution});
        const auto* runs = std::get_if<ProgramRuns>(&reply);
        if (!runs || !runs->measurement.is_complete()) {
            tally.finding = {sample,
                             {"the program: " + (runs ? *runs->measurement.message
                                                      : std::get<Failure>(reply).message)}};
        } else {
            asked.push_back(sample);
            answered.push_back(subject_of(sample));
            answered.back().answer = runs->answers.front();
        }
    }
    tally.instances += asked.size();
    // A wrong answer came before any crash, and so takes its place as the finding.
    ask_worker(trial, asked, std::move(answered), tally);
}

}  // namespace

void try_batch(const Trial& trial, std::span<const Sample> samples, Checked& tally) {
    if (trial.command.empty()) {
        tally.instances += search_all(trial, samples, tally).size();
    } else {
        try_program(trial, samples, tally);
    }
}

}  // namespace coppice::bench
