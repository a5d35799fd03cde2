// What the numbers mean, in words.
#pragma once

#include <coppice/results/statistics/contest.hpp>

#include <string>
#include <vector>

namespace coppice::results {

// Clauses, without a capital or a full stop, that say how a contest came out.
std::string strategy_clause(const Contest& contest);
std::string parallel_clause(const Contest& contest);

// For a point at which there is nothing to compare.
std::string lone_clause(const Point& point);

// "at least 12× as fast as"
std::string speed_phrase(const Comparison& comparison);

// What a reader needs in order to take these comparisons rightly: bounds, pairs left out, and why
// a verdict was withheld.
std::vector<std::string> notes_on(const std::vector<const Comparison*>& comparisons);

// "bitboard", or for a parallel method "bitboard (steal, 2 threads)".
std::string describe(const Method& method);

}  // namespace coppice::results
