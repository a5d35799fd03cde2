#include <coppice/base/decode.hpp>
#include <coppice/base/error.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/pattern.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/solving/output.hpp>
#include <coppice/results/verdict/claim.hpp>

#include <fmt/ranges.h>

#include <cmath>
#include <sstream>

namespace coppice::bench {
namespace {

// A log may hold any bytes. Those that are no text become spaces.
std::string text_in(const std::string& bytes) {
    std::istringstream input(bytes);
    std::string text;
    decode(input, [&](std::string_view piece) { text += piece; });
    std::ranges::replace(text, '\0', ' ');
    return text;
}

std::vector<std::string> matches_in(const Exit& exit, const std::string& pattern) {
    std::vector<std::string> matches = matches_of(pattern, text_in(exit.output));
    return matches.empty() ? matches_of(pattern, text_in(exit.errors)) : matches;
}

// The answers to a file's instances come in their order, each as long as the others.
std::vector<std::string> share_of(const std::vector<std::string>& items, Part part,
                                  const char* noun) {
    if (items.size() % part.count != 0) {
        throw UserError("its input has {} instances, but its output has {}", part.count,
                        counted(items.size(), noun));
    }
    const std::ptrdiff_t each = std::ssize(items) / part.count;
    return {items.begin() + each * part.position, items.begin() + each * (part.position + 1)};
}

std::string last_match(const std::string& pattern, const Exit& exit, Part part) {
    const std::vector<std::string> matches = share_of(matches_in(exit, pattern), part, "result");
    if (!matches.empty()) return std::string(trim(matches.back()));
    throw UserError("the pattern {} matches nothing in its output, \"{}\"", quote(pattern),
                    results::on_one_line(exit.output + exit.errors));
}

// Sorted, so that a parallel program's repeats give the same text.
std::string solutions_in(const Exit& exit, const OutputFormat& format,
                         std::string_view no_solution) {
    std::vector<std::string> solutions = format.answer
                                             ? matches_in(exit, *format.answer)
                                             : matches_of(paragraph_pattern, text_in(exit.output));
    if (solutions.size() == 1 && trim(solutions[0]) == no_solution) return "";
    std::ranges::sort(solutions);
    return fmt::to_string(fmt::join(solutions, "\n\n"));
}

}  // namespace

std::string answer_in(const Exit& exit, const OutputFormat& format, Goal goal, Part part,
                      std::string_view no_solution) {
    if (goal == Goal::all) return solutions_in(exit, format, no_solution);
    if (!format.answer && !format.objective) {
        const std::string text = text_in(exit.output);
        if (trim(text).empty() && !exit.errors.empty()) {
            throw UserError(
                "it printed only to standard error, which is read only by a pattern such as "
                "`answer`: \"{}\"",
                results::on_one_line(exit.errors));
        }
        if (part.count == 1) return std::string(trim(text));
        return fmt::to_string(
            fmt::join(share_of(matches_of(R"(^.*\S.*)", text), part, "line"), "\n"));
    }
    std::vector<std::string> lines;
    for (const auto& pattern : {format.objective, format.answer}) {
        if (!pattern) continue;
        lines.push_back(last_match(*pattern, exit, part));
        if (lines.back().empty()) return std::string(goal == Goal::count ? "0" : no_solution);
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

std::optional<ObjectiveValue> last_number_in(const Exit& exit,
                                             const std::optional<std::string>& pattern) {
    try {
        if (!pattern) return std::nullopt;
        const std::string text = last_match(*pattern, exit, {});
        const ObjectiveValue plain = parse_objective(plain_number(text));
        const std::optional<double> real = number_in(text);
        return real && ObjectiveValue(*real) != plain ? ObjectiveValue(*real) : plain;
    } catch (const UserError&) {
        // It is only a figure beside the answer.
    }
    return std::nullopt;
}

std::string plain_objective(const Kernel& kernel, const std::string& text) {
    return kernel.has_real_objective && number_in(text) ? text : plain_number(text);
}

std::string plain_number(const std::string& text) {
    // Digit by digit where that is possible, since a count may have more digits than a double.
    std::vector<std::string> whole =
        matches_of(R"(\A([-+]?(?:\d+|\d{1,3}(?:[,_']\d{3})+))(?:\.0*)?\z)", text);
    if (!whole.empty()) {
        std::erase_if(whole[0], [](char c) { return c == ',' || c == '_' || c == '\''; });
        return whole[0];
    }
    constexpr double rounding = 1e-6;  // what solvers that work in real numbers allow
    const std::optional<double> real = number_in(text);
    if (!real || std::abs(*real - std::round(*real)) > rounding) return text;
    return fmt::format("{:.0f}", std::round(*real) + 0.0);
}

}  // namespace coppice::bench
