// An ablation for people: its tables, its notes and its sentence.
#pragma once

#include <coppice/base/table.hpp>
#include <coppice/results/analysis/ablation.hpp>

namespace coppice::results {

// Each gives nothing if there are no ablations.
std::vector<Table> rule_tables(const std::vector<Ablation>& ablations);
std::vector<std::string> rule_notes(const std::vector<Ablation>& ablations);
std::string rule_sentence(const std::vector<Ablation>& ablations);

}  // namespace coppice::results
