#include <coppice/base/decode.hpp>
#include <coppice/base/error.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/solving/verify.hpp>

#include <fmt/ranges.h>

namespace coppice::bench {
namespace {

// Throws for text that is no answer.
Solved read_answer(const Question& question, std::string_view printed) {
    const std::string decoded = decode_text(std::string(printed), "answer");
    std::string_view text = trim(decoded);
    if (text.empty()) throw UserError("it is empty");
    if (question.goal == Goal::count) return {{.solutions = parse_unsigned(text)}};
    if (text == question.kernel.no_solution) return {};

    const std::string_view first_word = text.substr(0, text.find_first_of(" \t\n"));
    if (question.goal == Goal::all) return {{.solutions = parse_unsigned(first_word)}};
    Solved solved;
    if (traits_of(question.goal).has_objective) {
        solved.objective = parse_integer(first_word, INT64_MIN, INT64_MAX);
        text.remove_prefix(first_word.size());
    }
    solved.solution = question.kernel.read_solution(question.instance, text);
    if (!solved.solution && solved.objective) throw UserError("its objective has no solution");
    solved.result.solutions = solved.solution ? 1 : 0;
    return solved;
}

std::optional<std::string> fault_in_solution(const Question& question, const Solved& solved) {
    if (auto fault = fault_of(question, *solved.solution)) return fault;
    if (!solved.objective || !question.kernel.objective) return std::nullopt;
    const std::int64_t worth = question.kernel.objective(question.instance, *solved.solution);
    if (worth == *solved.objective) return std::nullopt;
    return fmt::format("it claims {}, but its solution is worth {}", *solved.objective, worth);
}

}  // namespace

Verification verify(const Question& question, std::string_view answer) {
    try {
        const Solved solved = read_answer(question, answer);
        Verification found{.solutions = solved.result.solutions, .objective = solved.objective};
        if (solved.solution) found.fault = fault_in_solution(question, solved);
        if (solved.solution && !found.fault) found.plain = answer_text(question, solved);
        return found;
    } catch (const std::exception& error) {
        return {.fault = fmt::format("the output is not an answer: {}", error.what())};
    }
}

std::optional<std::string> fault_of(const Question& question, const Solution& solution) {
    if (!question.kernel.verify) return std::nullopt;
    std::optional<std::string> fault;
    try {
        fault = question.kernel.verify(question.instance, question.goal, solution);
    } catch (const std::exception& error) {
        fault = fmt::format("it threw: {}", error.what());
    }
    if (!fault) return std::nullopt;
    return fmt::format("the verifier rejects \"{}\": {}",
                       on_one_line(fmt::to_string(fmt::join(solution, " "))), *fault);
}

bool verifier_suffices(const Kernel& kernel, Goal goal) {
    return kernel.verify && traits_of(goal).stops_at_hit &&
           !(goal == Goal::first && kernel.judge_wants_first);
}

std::string on_one_line(std::string_view answer) {
    return shortened(replaced(trim(answer).substr(0, 1000), "\n", "/"), 150);
}

}  // namespace coppice::bench
