#include <coppice/results/export/sweep.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace coppice::results {

std::string sweep_sentence(const Outcomes& outcomes, std::string_view opening) {
    if (outcomes.size() < 2) return "";
    std::vector<std::string> clauses;
    for (auto first = outcomes.begin(); first != outcomes.end();) {
        const auto end = std::find_if(first, outcomes.end(),
                                      [&](const auto& one) { return one.second != first->second; });
        const std::string& from = first->first->label;
        clauses.push_back(first->second + (end - first == std::ssize(outcomes) ? " at every point"
                                           : end - first == 1
                                               ? " at " + from
                                               : fmt::format(" from {} to {}", from,
                                                             std::prev(end)->first->label)));
        first = end;
    }
    return fmt::format(" {}, {}.", opening, fmt::join(clauses, "; "));
}

}  // namespace coppice::results
