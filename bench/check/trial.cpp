#include <coppice/base/error.hpp>
#include <coppice/bench/check/trial.hpp>
#include <coppice/bench/worker/steps.hpp>

namespace coppice::bench {
namespace {

using Outcomes = std::vector<Examined::Outcome>;

// The worker watches the time of each step itself, so the request as a whole needs no limit.
constexpr std::chrono::hours unlimited{24 * 7};

Examine::Subject subject_of(const Sample& sample) {
    return {sample.text, sample.recipe ? sample.recipe->family->solvable : std::nullopt};
}

// Notes the first fault in the tally. After a crash there are no outcomes.
Outcomes ask_worker(const Trial& trial, std::span<const Sample> samples,
                    std::vector<Examine::Subject> subjects, Checked& tally) {
    if (subjects.empty()) return {};
    const StepFile steps;
    const auto reply =
        trial.executor.ask(Examine{trial.kernel.name,
                                   std::move(subjects),
                                   trial.command.empty(),
                                   std::chrono::duration<double>(trial.time_limit).count(),
                                   steps.path(),
                                   {.time_limit = unlimited}});
    if (const auto* failure = std::get_if<Failure>(&reply)) {
        const Step step = steps.last_step();
        if (step.what.empty()) {
            throw UserError(
                "a worker could not start ({}); main must always call run_cli, with "
                "the same registry",
                failure->message);
        }
        const std::string cause =
            step.hung ? "it hung, well past the time limit" : failure->message;
        tally.finding = {samples[step.subject], fmt::format("{}: {}", step.what, cause)};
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
        const auto reply = trial.executor.ask(TimeProgram{{trial.command}, sample.text, once});
        if (const auto* failure = std::get_if<Failure>(&reply)) {
            tally.finding = {sample, "the program: " + failure->message};
        } else {
            asked.push_back(sample);
            answered.push_back(subject_of(sample));
            answered.back().answer = std::get<ProgramRuns>(reply).answers.front();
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
