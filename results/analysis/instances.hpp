// A case instance by instance: each method's cell, and which is the best of its row.
#pragma once

#include <coppice/results/analysis/cases.hpp>

namespace coppice::results {

struct InstanceEntry {
    const Cell* cell = nullptr;  // null if the method has no record of the instance

    // Only a search that finished can be the fastest, or have the fewest nodes.
    bool is_fastest = false;  // by the table's metric
    bool has_fewest_nodes = false;
    bool has_best_objective = false;
    bool is_soonest = false;  // of those with the best objective, to reach it
};

struct InstanceRow {
    std::string instance;
    const Point* point = nullptr;
    const InstanceFacts* facts = nullptr;
    std::vector<InstanceEntry> entries;  // one for each method
};

struct InstanceTable {
    const Metric* metric = &time_metric;
    std::vector<Method> methods;  // without the subsets of an ablation
    std::vector<InstanceRow> rows;
};

InstanceTable instance_table_of(const CaseResults& results, const Metric& metric);

// One search in passes.
struct PassesRow {
    std::string instance;
    const Point* point = nullptr;
    const InstanceFacts* facts = nullptr;
    const Method* method = nullptr;
    const Cell* cell = nullptr;
};

// In the order of the table by instance.
std::vector<PassesRow> passes_of(const CaseResults& results);

}  // namespace coppice::results
