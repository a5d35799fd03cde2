// The tables of one case. None of them is empty.
#pragma once

#include <coppice/base/table.hpp>
#include <coppice/results/analysis/analysis.hpp>

namespace coppice::results {

std::vector<Table> tables_of(const CaseAnalysis& analysis, const Metric& metric);

}  // namespace coppice::results
