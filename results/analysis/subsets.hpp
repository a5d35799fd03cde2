// The searches of one point that differ only in which rules are on.
#pragma once

#include <coppice/results/analysis/series.hpp>

#include <cstdint>

namespace coppice::results {

// Bit i stands for rule i.
using RuleSet = std::uint64_t;

struct Subsets {
    std::vector<std::string> rules;           // the options that are both on and off among them
    std::map<RuleSet, const Series*> series;  // with none on, with all on, and any others

    RuleSet all() const { return ~RuleSet{0} >> (64 - rules.size()); }
};

// Rules are in the order of `known`, and then by name.
std::vector<Subsets> subsets_among(const std::vector<Series>& series,
                                   const std::vector<std::string>& known = {});

}  // namespace coppice::results
