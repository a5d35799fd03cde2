// A run's records for other tools. A limit or a failure is never exported as a time.
#pragma once

#include <coppice/results/run.hpp>

#include <string>

namespace coppice::results {

// One row a record.
std::string export_csv(const Run& run);

// The JSON that Google Benchmark's compare.py reads: one benchmark a cell, one repetition a round.
std::string export_gbench(const Run& run);

}  // namespace coppice::results
