// What changed between two runs, or between builds, in words.
#pragma once

#include <coppice/results/analysis/changes.hpp>

namespace coppice::results {

// "bitboard at n=12"
std::string describe_at(const Method& method, const Point& point);
std::string describe(const Change& change);

// `subject` is "The new run", or "This build".
std::string changes_sentence(const CaseChanges& changes, const std::string& subject);

// Of at least one comparison along the axis of builds.
std::string builds_sentence(const std::vector<Change>& changes);

}  // namespace coppice::results
