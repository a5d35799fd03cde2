#pragma once

#include <coppice/results/analysis/cases.hpp>

namespace coppice::results {

// Of every instance of one case's records.
std::map<std::string, InstanceFacts> facts_of(const Records& records, const CaseInfo& info,
                                              const Run& run);

}  // namespace coppice::results
