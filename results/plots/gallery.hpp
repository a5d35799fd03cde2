// Every figure of a run, drawn into one folder.
#pragma once

#include <coppice/results/plot.hpp>
#include <coppice/results/statistics/study.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace coppice::results {

struct Image {
    const Study* study = nullptr;
    std::string kind;
    std::string caption;
    std::filesystem::path file;
};

// There may be none. Throws std::invalid_argument for an unknown kind or format, or no gnuplot.
std::vector<Image> draw_all(const std::vector<Study>& studies, const std::vector<Profile>& profiles,
                            const PlotOptions& options);

}  // namespace coppice::results
