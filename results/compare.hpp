// Who is faster, by how much, and how sure that is. docs/statistics.md gives the method.
#pragma once

#include <coppice/results/run.hpp>

#include <optional>
#include <string>

namespace coppice::results {

enum class Axis { strategy, engine, threads };
enum class Format { text, markdown, csv, json };

struct CompareOptions {
    // Without it, text and Markdown show all that varies in a case; CSV and JSON take the first
    // axis that varies in the run.
    std::optional<Axis> by;
    std::optional<std::string> baseline;  // a name along the axis
    Format format = Format::text;
};

// Throws std::invalid_argument if the run has nothing by the baseline's name.
std::string compare(const Run& run, const CompareOptions& options);

struct Regression {
    std::string output;
    bool slower = false;  // always false without a tolerance
};

// Pairs the same cells of two runs. `tolerance` is 0.05 for 5%. Throws std::invalid_argument if
// they have no cell in common.
Regression compare_runs(const Run& old_run, const Run& new_run, Format format,
                        std::optional<double> tolerance);

}  // namespace coppice::results
