#include <coppice/bench/solving/solve.hpp>
#include <coppice/kernels/text/names.hpp>

#include <fmt/format.h>

namespace coppice::bench {
namespace {

// Runs inside the timing of `all`, so it is one multiplication a number. Stored runs hold sums of
// these, so it must never change.
std::uint64_t digest_of(const Solution& solution) {
    std::uint64_t digest = solution.size() + 1;
    for (const int value : solution) {
        digest = (digest + static_cast<std::uint32_t>(value)) * 0x9e3779b97f4a7c15;
        digest ^= digest >> 29;
    }
    return digest;
}

}  // namespace

Outcome solve(const Question& question, const Strategy& strategy, const Options& options,
              const OnSolution& on_solution, Observer* observer) {
    Outcome outcome;
    const std::unique_ptr<Solver> solver = strategy.prepare(
        question.instance, question.goal, [&outcome, &on_solution](const Solution& solution) {
            outcome.digest += digest_of(solution);
            if (on_solution) on_solution(solution);
        });
    outcome.result = run(solver->search(), options, observer);
    const bool keeps_one = question.goal != Goal::count && question.goal != Goal::all;
    if (keeps_one && outcome.result.solutions > 0) {
        outcome.solution = solver->solution();
        outcome.objective = solver->search().objective();
    }
    return outcome;
}

std::optional<std::string> answer_text(const Question& question, const Outcome& outcome) {
    if (outcome.solution) {
        const std::string text =
            question.kernel.write_solution(question.instance, *outcome.solution);
        return outcome.objective ? fmt::format("{}\n{}", *outcome.objective, text) : text;
    }
    if (outcome.result.status != Status::complete) return std::nullopt;
    if (question.goal == Goal::count) return std::to_string(outcome.result.solutions);
    if (question.goal == Goal::all && outcome.result.solutions > 0) {
        return fmt::format("{} solutions, digest {:016x}", outcome.result.solutions,
                           outcome.digest);
    }
    return question.kernel.no_solution;
}

Options options_of(const results::Method& method) {
    Options options{.engine = parse_engine(method.engine), .threads = method.threads.value_or(1)};
    if (method.depth) options.depth = *method.depth;
    return options;
}

std::string describe(const results::Method& method) {
    std::string text = fmt::format("{}, {}", method.strategy, method.engine);
    if (method.depth) text += fmt::format(" at depth {}", *method.depth);
    if (method.ranks) text += fmt::format(", {} ranks", *method.ranks);
    if (method.threads > 1) text += fmt::format(", {} threads", *method.threads);
    return text;
}

bool uses_depth(Engine engine) {
    return engine == Engine::cutoff || engine == Engine::static_split;
}

}  // namespace coppice::bench
