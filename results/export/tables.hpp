// The tables of one case. None of them is empty.
#pragma once

#include <coppice/base/table.hpp>
#include <coppice/results/analysis/analysis.hpp>
#include <coppice/results/export/cells.hpp>

namespace coppice::results {

std::vector<Table> tables_of(const CaseAnalysis& analysis, const Metric& metric, NodeCounts counts);

}  // namespace coppice::results
