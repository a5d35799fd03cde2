#include <coppice/base/error.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/text.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace coppice {
namespace {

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
    const std::string typed = lower_case(name.substr(0, 40));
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

}  // namespace

std::size_t find_name(std::string_view what, std::string_view name,
                      const std::vector<std::string>& known) {
    const auto found = std::ranges::find(known, name);
    if (found != known.end()) return found - known.begin();

    const std::string nearest = suggestion(name, known);
    throw UserError(
        "unknown {} {}{} {}", what, quote(name),
        nearest.empty() ? "." : fmt::format("; did you mean '{}'?", nearest),
        known.empty() ? "There are none" : fmt::format("Choose from: {}", fmt::join(known, ", ")));
}

}  // namespace coppice
