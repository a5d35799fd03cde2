// Tables for people with a row for each instance, and on what their searches reached.
#pragma once

#include <coppice/base/table.hpp>
#include <coppice/results/analysis/instances.hpp>
#include <coppice/results/analysis/quality.hpp>
#include <coppice/results/export/cells.hpp>

namespace coppice::results {

// One table per quantity, with only as many methods as fit across a page.
std::vector<Table> instance_tables(const InstanceTable& instances, NodeCounts counts);

Table passes_table(const std::vector<PassesRow>& searches);

// Each gives nothing where there is nothing to say.
std::optional<Table> quality_table(const std::vector<QualityGroup>& groups);
std::string quality_sentence(const std::vector<QualityGroup>& groups);

}  // namespace coppice::results
