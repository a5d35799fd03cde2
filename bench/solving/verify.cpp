#include <coppice/base/decode.hpp>
#include <coppice/base/error.hpp>
#include <coppice/base/pattern.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/solving/output.hpp>
#include <coppice/bench/solving/verify.hpp>
#include <coppice/results/verdict/claim.hpp>

#include <fmt/ranges.h>

#include <set>

namespace coppice::bench {
namespace {

// Throws for text that is no answer.
Solved read_answer(const Question& question, std::string_view printed) {
    const std::string decoded = decode_text(std::string(printed), "answer");
    std::string_view text = trim(decoded);
    if (text.empty()) throw UserError("it is empty");
    if (question.goal == Goal::count) return {{.solutions = results::parse_count(text)}};
    if (text == question.kernel.no_solution) return {};

    const std::string_view first_word = text.substr(0, text.find_first_of(" \t\n"));
    if (question.goal == Goal::all) return {{.solutions = results::parse_count(first_word)}};
    Solved solved;
    if (traits_of(question.goal).has_objective) {
        solved.objective = parse_objective(first_word);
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
    const ObjectiveValue worth = question.kernel.objective(question.instance, *solved.solution);
    if (worth == *solved.objective) return std::nullopt;
    return fmt::format("it claims {}, but its solution is worth {}", to_string(*solved.objective),
                       to_string(worth));
}

Verification unless_unreadable(const std::function<Verification()>& read) {
    try {
        return read();
    } catch (const std::exception& error) {
        return {.fault = fmt::format("the output is not an answer: {}", error.what())};
    }
}

// "[1, 2, 3]" as "1 2 3", unless the kernel's own format takes the text as it is.
std::string unpunctuated(const Question& question, std::string text) {
    try {
        question.kernel.read_solution(question.instance, text);
    } catch (const std::exception&) {
        const auto is_mark = [](char c) {
            return std::string_view(",;()[]{}").find(c) != std::string_view::npos;
        };
        std::ranges::replace_if(text, is_mark, ' ');
    }
    return text;
}

Verification verify_each(const Question& question, const std::string& list) {
    const std::vector<std::string> texts = matches_of(paragraph_pattern, list);
    std::set<Solution> solutions;
    for (const std::string& text : texts) {
        std::optional<Solution> solution = question.kernel.read_solution(
            question.instance, unpunctuated(question, std::string(trim(text))));
        if (!solution) throw UserError("it lists {} among its solutions", quote(trim(text)));
        if (auto fault = fault_of(question, *solution)) return {.fault = fault};
        // Without a verifier, nothing promises that different solutions are written differently.
        if (!solutions.insert(std::move(*solution)).second && question.kernel.verify) {
            return {.fault = fmt::format("it lists \"{}\" twice", results::on_one_line(text))};
        }
    }
    return {.solutions = texts.size(),
            .plain = std::to_string(texts.size()),
            .proven = question.kernel.verify ? solutions.size() : 0};
}

}  // namespace

Verification verify(const Question& question, std::string_view answer) {
    return unless_unreadable([&] {
        const Solved solved = read_answer(question, answer);
        Verification found{.solutions = solved.result.solutions, .objective = solved.objective};
        if (solved.solution) found.fault = fault_in_solution(question, solved);
        if (!solved.solution || found.fault) return found;
        found.plain = answer_text(question, solved);
        found.proven = question.kernel.verify ? 1 : 0;
        return found;
    });
}

Verification verify_output(const Question& question, const std::string& answer) {
    if (question.goal == Goal::count) return verify(question, plain_number(answer));
    if (question.goal == Goal::all)
        return unless_unreadable([&] { return verify_each(question, answer); });
    if (answer == question.kernel.no_solution) return verify(question, answer);
    if (!traits_of(question.goal).has_objective)
        return verify(question, unpunctuated(question, answer));
    const std::size_t split = std::min(answer.find_first_of(" \t\r\n"), answer.size());
    return verify(question, plain_objective(question.kernel, answer.substr(0, split)) +
                                unpunctuated(question, answer.substr(split)));
}

void note_verification(Measurement& measured, const Verification& found) {
    constexpr std::size_t kept_bytes = 4096;  // of a wrong answer
    measured.solutions = found.solutions;
    measured.objective = found.objective;
    measured.proven = std::max(measured.proven, found.proven);
    if (found.plain) measured.answer = found.plain;
    if (!found.fault) return;
    measured.status = RecordStatus::wrong_answer;
    measured.ended.reset();
    measured.message = found.fault;
    if (measured.answer) measured.answer = measured.answer->substr(0, kept_bytes);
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
                       results::on_one_line(fmt::to_string(fmt::join(solution, " "))), *fault);
}

}  // namespace coppice::bench
