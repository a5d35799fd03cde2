// What the numbers mean, in words.
#pragma once

#include <coppice/results/analysis/analysis.hpp>

namespace coppice::results {

// "sequential"; or "steal", the joint, and "2 threads".
std::string describe_setting(const Method& method, std::string_view joint);

// "at least 12× as fast as", or "12× lower in memory than"
std::string speed_phrase(const Comparison& comparison);

std::string conclusion_text(const CaseAnalysis& analysis);

// `series` is any of the run.
std::string sittings_note(const Series& series);

// What a reader needs in order to take these comparisons rightly: bounds, pairs left out, and why
// a verdict was withheld.
std::vector<std::string> notes_on(const std::vector<Comparison>& comparisons);

}  // namespace coppice::results
