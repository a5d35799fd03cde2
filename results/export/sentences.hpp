// What the numbers mean, in words.
#pragma once

#include <coppice/results/analysis/analysis.hpp>

namespace coppice::results {

inline constexpr const char* timed_unalike_reason =
    "one side was timed among other instances, and the other by repeating its own, which looks "
    "faster";

// One text for comparisons and ablations, so that a section shows it once.
inline constexpr const char* one_instance_note =
    "With one instance, rounds are paired instead, so the result holds for that instance only.";

// "sequential"; or "steal" and "2 threads", with `joint` between them.
std::string describe_setting(const Method& method, std::string_view joint);

// "bitboard at n=12"
std::string describe_at(const Method& method, const Point& point);

std::string conclusion_text(const CaseAnalysis& analysis);

// `series` may be any series of the run.
std::string sittings_note(const Series& series);

// The caveats on these comparisons: bounds, pairs left out, and why a verdict was withheld.
std::vector<std::string> notes_on(const std::vector<Comparison>& comparisons, bool are_two_runs);

}  // namespace coppice::results
