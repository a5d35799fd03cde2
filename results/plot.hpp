// Figures, drawn by gnuplot. docs/plots.md describes each kind.
#pragma once

#include <coppice/results/run.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace coppice::results {

std::vector<std::string> plot_kinds();

struct PlotOptions {
    std::optional<std::string> kind;  // none: every kind that applies
    std::string format = "svg";       // or "png" or "pdf"
    std::filesystem::path out;
};

// Writes each figure with its script and data, and returns the images. Throws
// std::invalid_argument if there is nothing to draw or no gnuplot to draw it.
std::vector<std::filesystem::path> write_plots(const Run& run, const PlotOptions& options);

}  // namespace coppice::results
