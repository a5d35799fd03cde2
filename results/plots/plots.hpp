// Figures, drawn by gnuplot. docs/results.md describes each kind.
#pragma once

#include <coppice/results/analysis/analysis.hpp>
#include <coppice/results/plots/kinds.hpp>

#include <filesystem>
#include <span>

namespace coppice::results {

struct PlotKind {
    std::string_view name;
    Figures (*figures)(const PlotInput&);
    std::string_view needs;    // of a run, for there to be a figure
    bool shows_metric = true;  // false: it is the same whichever metric is chosen
};

struct ImageFormat {
    std::string_view name;
    std::string_view terminal;  // with places for the width, the height and the shared options
    double unit;                // of its width and height, in a figure's pixels
    double marker_size;
};

std::span<const PlotKind> all_plot_kinds();
std::span<const ImageFormat> all_image_formats();

struct PlotOptions {
    std::optional<std::string> kind;  // none: every kind that applies
    std::string format = "svg";
    std::filesystem::path out;
    Look look = {};
    bool has_overview = false;            // of the whole run
    const Metric* metric = &time_metric;  // for `write_plots`; an analysis has its own
};

struct Image {
    std::optional<std::size_t> case_index;  // in the analysis; none for the overview
    std::string_view kind;
    std::string caption;
    std::filesystem::path file;
    int width = 0;  // in a figure's pixels
};

// These write each figure with its script and data. They throw UserError for an unknown kind or
// format, or without gnuplot; the second also if there is nothing to draw.
std::vector<Image> draw_images(const Analysis& analysis, const std::vector<Profile>& profiles,
                               const PlotOptions& options);
std::vector<std::filesystem::path> write_plots(const Run& run, const PlotOptions& options);

}  // namespace coppice::results
