#include <coppice/kernels/text/names.hpp>
#include <coppice/kernels/text/utf8.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace coppice::detail {
namespace {

constexpr std::size_t longest_quote = 40;

// In the order of the enumerations.
std::vector<std::string> goal_names() { return {"count", "first", "any", "best", "all"}; }
std::vector<std::string> engine_names() {
    return {"sequential", "steal", "cutoff", "static-split", "mpi"};
}
std::vector<std::string> status_names() {
    return {"complete", "time-limit", "node-limit", "stopped"};
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

// Empty when no name is near enough to be what was meant.
std::string suggestion(std::string_view name, const std::vector<std::string>& known) {
    const std::string typed = lower_case(name.substr(0, longest_quote));
    std::string nearest;
    std::size_t least = typed.size() / 2 + 1;
    for (const std::string& candidate : known) {
        const std::string lower = lower_case(candidate);
        std::size_t distance = edit_distance(typed, lower);
        if (typed.size() >= 3 && lower.find(typed) != std::string::npos) {
            distance = std::min<std::size_t>(distance, 1);
        }
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

bool is_invisible(char32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0xa0) || (code >= 0x2000 && code <= 0x200f) ||
           (code >= 0x2028 && code <= 0x202f) || (code >= 0x2060 && code <= 0x206f) ||
           code == 0xfeff;
}

}  // namespace

std::size_t find_name(std::string_view what, std::string_view name,
                      const std::vector<std::string>& known) {
    const auto found = std::ranges::find(known, name);
    if (found != known.end()) return found - known.begin();

    const std::string nearest = suggestion(name, known);
    throw std::invalid_argument(fmt::format(
        "unknown {} {}{} {}", what, quote(name),
        nearest.empty() ? "." : fmt::format("; did you mean '{}'?", nearest),
        known.empty() ? "There are none" : fmt::format("Choose from: {}", fmt::join(known, ", "))));
}

std::string name_of(Goal goal) { return goal_names().at(static_cast<std::size_t>(goal)); }
std::string name_of(Engine engine) { return engine_names().at(static_cast<std::size_t>(engine)); }
std::string name_of(Status status) { return status_names().at(static_cast<std::size_t>(status)); }

Goal parse_goal(std::string_view name) {
    return static_cast<Goal>(find_name("goal", name, goal_names()));
}

Engine parse_engine(std::string_view name) {
    return static_cast<Engine>(find_name("engine", name, engine_names()));
}

std::string quote(std::string_view text) {
    std::string shown;
    for (std::size_t count = 0; count < longest_quote && !text.empty(); ++count) {
        const Character next = first_character(text);
        const auto code = static_cast<unsigned>(next.code);
        if (next.is_valid && !is_invisible(code)) {
            shown += text.substr(0, next.bytes);
        } else if (next.bytes == 1) {
            shown += fmt::format("\\x{:02x}", code);
        } else {
            shown += fmt::format("\\u{:04x}", code);
        }
        text.remove_prefix(next.bytes);
    }
    return fmt::format("'{}{}'", shown, text.empty() ? "" : "...");
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

}  // namespace coppice::detail
