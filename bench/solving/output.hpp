// Picks an outside program's results out of what it prints.
#pragma once

#include <coppice/base/subprocess.hpp>
#include <coppice/bench/solving/solve.hpp>

namespace coppice::bench {

struct OutputFormat {
    // Regular expressions. Each stands for its first group, in its last match: on standard
    // output, or if there is none, on standard error.
    std::optional<std::string> answer;
    std::optional<std::string> objective;
    std::optional<std::string> nodes;

    std::vector<int> exit_codes = {0};  // that are no crash

    bool operator==(const OutputFormat&) const = default;

    static void fields(auto& self, auto& field) {
        field("answer", self.answer);
        field("objective", self.objective);
        field("nodes", self.nodes);
        field("exit_codes", self.exit_codes);
    }
};

// Which of the instances in the program's input is meant.
struct Part {
    int position = 0;
    int count = 1;

    static void fields(auto& self, auto& field) {
        field("position", self.position);
        field("count", self.count);
    }
};

// Lines with no empty one between them.
inline constexpr const char* paragraph_pattern = R"(^.*\S.*(?:\n.*\S.*)*)";

// The answer as `solve` prints it, but only the objective if that alone has a pattern. Throws
// UserError if there is none to be found.
std::string answer_in(const Exit& exit, const OutputFormat& format, Goal goal, Part part,
                      std::string_view no_solution);

// Nothing without a pattern, or without a match that is a number.
std::optional<ObjectiveValue> last_number_in(const Exit& exit,
                                             const std::optional<std::string>& pattern);

// "1,234,567", "3.0" or "1.5e+06" as plain digits. What is no whole number stays as it is.
std::string plain_number(const std::string& text);

// The same, unless the kernel's objectives are real, and must not be rounded.
std::string plain_objective(const Kernel& kernel, const std::string& text);

}  // namespace coppice::bench
