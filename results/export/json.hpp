// Comparisons as lists of JSON objects. CSV is made from these too, so the two cannot disagree.
#pragma once

#include <coppice/results/analysis/analysis.hpp>
#include <coppice/results/model/json.hpp>

namespace coppice::results {

Json comparisons_json(const Analysis& analysis);

// With the fields of an analysis's comparisons, for a header when there are none.
Json blank_comparison_json();

// A row for each rule of each ablation.
Json rules_json(const Analysis& analysis);

// A row for each instance, with a list `results` that has one for each method.
Json instances_json(const Analysis& analysis);

// A row for each pass of each search.
Json passes_json(const Analysis& analysis);

}  // namespace coppice::results
