#include <coppice/base/decode.hpp>
#include <coppice/base/error.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/pattern.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/solving/output.hpp>
#include <coppice/bench/solving/verify.hpp>

#include <fmt/ranges.h>

namespace coppice::bench {
namespace {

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

std::string last_match(const std::string& pattern, std::string_view output, Part part) {
    const std::vector<std::string> matches = share_of(matches_of(pattern, output), part, "result");
    if (!matches.empty()) return std::string(trim(matches.back()));
    throw UserError("the pattern {} matches nothing in its output, \"{}\"", quote(pattern),
                    on_one_line(output));
}

}  // namespace

std::string answer_in(std::string_view output, const OutputFormat& format, Goal goal, Part part,
                      std::string_view no_solution) {
    const bool is_as_printed = !format.answer && !format.objective && goal != Goal::all;
    if (is_as_printed && part.count == 1) return std::string(trim(output));

    const std::string text = decode_text(std::string(output), "its output");
    if (is_as_printed) {
        return fmt::to_string(
            fmt::join(share_of(matches_of(R"(^.*\S.*)", text), part, "line"), "\n"));
    }
    if (goal == Goal::all) {
        if (!format.answer && trim(text) == no_solution) return "0";
        return std::to_string(
            matches_of(format.answer.value_or(R"((?:^.*\S.*\n?)+)"), text).size());
    }
    std::vector<std::string> lines;
    for (const auto& pattern : {format.objective, format.answer}) {
        if (!pattern) continue;
        lines.push_back(last_match(*pattern, text, part));
        if (lines.back().empty()) return std::string(goal == Goal::count ? "0" : no_solution);
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

std::optional<std::int64_t> last_number_in(std::string_view output,
                                           const std::optional<std::string>& pattern) {
    try {
        if (pattern) return parse_integer(last_match(*pattern, output, {}), INT64_MIN, INT64_MAX);
    } catch (const UserError&) {
        // It is only a figure beside the answer.
    }
    return std::nullopt;
}

}  // namespace coppice::bench
