#include <coppice/base/decode.hpp>
#include <coppice/base/error.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/solving/verify.hpp>

#include <algorithm>
#include <limits>

namespace coppice::bench {
namespace {

struct Claim {
    std::uint64_t solutions = 0;
    std::optional<Solution> solution;
    std::optional<std::int64_t> objective;
};

// Throws UserError for text that is no answer.
Claim read_claim(const Question& question, std::string_view printed) {
    const Kernel& kernel = question.kernel;
    const std::string decoded = decode_text(std::string(printed), "answer");
    std::string_view text = trim(decoded);
    if (text.empty()) throw UserError("it is empty");
    if (question.goal == Goal::count) return {.solutions = parse_unsigned(text)};
    if (text == kernel.no_solution) return {};

    Claim claim;
    const std::string_view first_word = text.substr(0, text.find_first_of(" \t\r\n"));
    if (question.goal == Goal::all) return {.solutions = parse_unsigned(first_word)};
    if (traits_of(question.goal).has_objective) {
        using Limits = std::numeric_limits<std::int64_t>;
        claim.objective = parse_integer(first_word, Limits::min(), Limits::max());
        text.remove_prefix(first_word.size());
    }
    claim.solution = kernel.read_solution(question.instance, text);
    claim.solutions = claim.solution ? 1 : 0;
    return claim;
}

std::optional<std::string> against_rules(const Question& question, const Claim& claim) {
    if (!claim.solution) return std::nullopt;
    if (auto fault = fault_of(question, *claim.solution)) return fault;
    if (claim.objective && question.kernel.objective) {
        const std::int64_t worth = question.kernel.objective(question.instance, *claim.solution);
        if (worth != *claim.objective) {
            return fmt::format("it claims {}, but its solution is worth {}", *claim.objective,
                               worth);
        }
    }
    return std::nullopt;
}

// `best` lifts the target or quota that a family's promise is about.
std::optional<bool> promise(Goal goal, const Evidence& evidence) {
    return traits_of(goal).has_objective ? std::nullopt : evidence.solvable;
}

std::string on_one_line(std::string_view answer) {
    std::string line(trim(answer).substr(0, 400));
    std::ranges::replace(line, '\n', '/');
    return line;
}

bool agrees(const Question& question, std::string_view answer, const Claim& claim,
            const Evidence& evidence) {
    const results::Reference& reference = *evidence.reference;
    const bool one_first = question.kernel.has_one_first && !evidence.any_solution_will_do;
    if (question.goal == Goal::all || (question.goal == Goal::first && one_first)) {
        return reference.answer && trim(answer) == trim(*reference.answer);
    }
    return claim.solutions == reference.solutions && claim.objective == reference.objective;
}

}  // namespace

std::optional<std::string> fault_of(const Question& question, const Solution& solution) {
    if (!question.kernel.verify) return std::nullopt;
    const auto fault = question.kernel.verify(question.instance, question.goal, solution);
    if (!fault) return std::nullopt;
    return fmt::format("the verifier rejects \"{}\": {}",
                       on_one_line(fmt::format("{}", fmt::join(solution, " "))), *fault);
}

Verification verify(const Question& question, std::string_view answer, const Evidence& evidence) {
    Claim claim;
    try {
        claim = read_claim(question, answer);
    } catch (const std::invalid_argument& error) {
        return {.fault = fmt::format("the output is not an answer: {}", error.what())};
    }
    Verification found{against_rules(question, claim), false, claim.solutions, claim.objective};
    if (found.fault) return found;

    const std::optional<bool> solvable = promise(question.goal, evidence);
    const bool has_reference =
        evidence.reference != nullptr && evidence.reference->status == RecordStatus::complete;
    const bool proves_itself = claim.solution && !claim.objective && question.kernel.verify;
    if (solvable && *solvable != (claim.solutions > 0)) {
        found.fault = fmt::format("it answers \"{}\", but the instance is known to have {}",
                                  on_one_line(answer), *solvable ? "a solution" : "no solution");
    } else if (has_reference && proves_itself && evidence.reference->solutions == 0U) {
        found.verified = found.refutes_reference = true;
        found.fault = fmt::format(
            "the verifier accepts \"{}\", so the reference ({}) is wrong to find no solution",
            on_one_line(answer), evidence.reference->strategy);
    } else if (has_reference && !agrees(question, answer, claim, evidence)) {
        found.fault = fmt::format(
            "it answers \"{}\", but the reference ({}) answers \"{}\"; either may be wrong",
            on_one_line(answer), evidence.reference->strategy,
            on_one_line(evidence.reference->answer.value_or("")));
    } else {
        found.verified = has_reference || proves_itself || solvable == false;
    }
    return found;
}

}  // namespace coppice::bench
