#include <coppice/base/error.hpp>
#include <coppice/base/files.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/text.hpp>
#include <coppice/results/plots/gnuplot.hpp>
#include <coppice/results/plots/overview.hpp>
#include <coppice/results/plots/plots.hpp>

#include <algorithm>
#include <set>

namespace coppice::results {
namespace {

namespace fs = std::filesystem;

constexpr auto plot_kinds = std::to_array<PlotKind>({
    {"ladder", ladder_figures, "a measurement"},
    {"cactus", cactus_figures, "a measurement"},
    {"survival", survival_figures, "10 instances, or 10 rounds of a randomised strategy"},
    {"profile", profile_figures,
     "two strategies or engines in one case, and a search that finished"},
    {"anytime", anytime_figures, "a case with the goal best, whose records have `improvements`",
     false},
    {"scatter", scatter_figures, "two strategies or engines in one case"},
    {"growth", growth_figures,
     "a swept numeric parameter or option, such as set = { n = [8, 9, 10] }"},
    {"speedup", speedup_figures,
     "a parallel engine, timed beside sequential or at two thread counts, within its limits"},
    {"rules", rules_figures, "an ablation: run with --ablate"},
    {"tree", tree_figures, "the profile that `run` stores since release 2.0", false},
    {"depth", depth_figures, "the profile that `run` stores when a case's measurements are done",
     false},
    {"timeline", timeline_figures, "the stored profile of a case with a parallel engine", false},
});

// Sizes, fonts and markers that come out alike in every format. A PNG has twice the pixels.
constexpr auto image_formats = std::to_array<ImageFormat>({
    {"svg", "svg size {:.0f},{:.0f} dynamic {}", 1, 0.75},
    {"png", "pngcairo size {:.0f},{:.0f} {} fontscale 1.5 linewidth 2", 0.5, 2.1},
    {"pdf", "pdfcairo size {:.3f}in,{:.3f}in {} fontscale 0.56 linewidth 1.4", 96, 0.8},
});

std::string script_of(const Figure& figure, const std::string& stem, const ImageFormat& format) {
    const std::string terminal = fmt::format(
        fmt::runtime(format.terminal), figure.width / format.unit, figure.height / format.unit,
        "noenhanced font 'sans-serif,12' background 'white'");
    return fmt::format(
        "# To restyle: edit, then run `gnuplot {0}.gp` in this folder.\n"
        "reset\nset encoding utf8\nset terminal {1}\nmarker_size = {2}\n"
        "set output '{0}.{3}'\ndata = '{0}.dat'\n\n{4}unset output\n",
        stem, terminal, format.marker_size, format.name, figure.script);
}

// Writes the script and its data, and gives the image that gnuplot will make of them.
fs::path save(const Figure& figure, const fs::path& folder, const std::string& stem,
              const ImageFormat& format) {
    fs::path image = folder / fmt::format("{}.{}", stem, format.name);
    make_directory(folder);
    write_file(folder / (stem + ".dat"), figure.data);
    write_file(folder / (stem + ".gp"), script_of(figure, stem, format));
    fs::remove(image);  // gnuplot would write through a link left there
    return image;
}

std::string unused(const std::string& name, std::set<std::string>& taken) {
    std::string choice = name;
    for (int n = 2; !taken.insert(choice).second; ++n) choice = fmt::format("{}-{}", name, n);
    return choice;
}

// Longest ladders first, so that a case with a few of a kernel's strategies upsets no colours.
Palette palette_of(const std::vector<CaseResults>& cases) {
    std::vector<CaseInfo> infos(cases.size());
    std::ranges::transform(cases, infos.begin(), &CaseResults::info);
    std::ranges::stable_sort(infos, std::greater(), [](auto& i) { return i.strategies.size(); });
    Palette palette;
    for (const CaseInfo& info : infos) {
        palette.add(info.kernel, info.baseline);
        for (const std::string& strategy : info.strategies) palette.add(info.kernel, strategy);
    }
    return palette;
}

// A case's other profiles hold only the counts of rules. Null if it has none.
const Profile* fullest_profile(const std::vector<Profile>& profiles, const std::string& case_name) {
    const auto fullest = std::ranges::max_element(profiles, {}, [&](const Profile& one) {
        return std::pair(one.case_name == case_name, one.depths.size() + one.timelines.size());
    });
    return fullest != profiles.end() && fullest->case_name == case_name ? &*fullest : nullptr;
}

std::span<const PlotKind> kinds_in(const PlotOptions& options) {
    if (!options.kind) return plot_kinds;
    return {&find_named("kind of plot", *options.kind, plot_kinds), 1};
}

}  // namespace

std::span<const PlotKind> all_plot_kinds() { return plot_kinds; }
std::span<const ImageFormat> all_image_formats() { return image_formats; }

std::vector<Image> draw_images(const Analysis& analysis, const std::vector<Profile>& profiles,
                               const PlotOptions& options) {
    const std::span<const PlotKind> kinds = kinds_in(options);
    const ImageFormat& format = find_named("image format", options.format, image_formats);
    const Palette palette = palette_of(*analysis.results);
    std::vector<Image> images;
    std::vector<std::string> scripts;
    std::set<std::string> taken;
    const std::string suffix =
        *analysis.metric == time_metric ? "" : fmt::format("-{}", analysis.metric->name);
    for (std::size_t index = 0; index < analysis.cases.size(); ++index) {
        const CaseResults& results = *analysis.cases[index].results;
        const std::string name = unused(slug(results.info.name), taken);
        if (results.points.empty()) continue;
        const PlotInput input{results,
                              analysis.cases[index].highlights,
                              analysis.cases[index].ablations,
                              fullest_profile(profiles, results.info.name),
                              palette,
                              options.look,
                              *analysis.metric};
        for (const PlotKind& kind : kinds) {
            for (const Figure& figure : kind.figures(input)) {
                const std::string variant =
                    figure.variant.empty() ? "" : '-' + slug(figure.variant);
                const std::string stem = unused(fmt::format("{}-{}{}{}", name, kind.name, variant,
                                                            kind.shows_metric ? suffix : ""),
                                                taken);
                images.push_back({index, kind.name, figure.caption,
                                  save(figure, options.out, stem, format), figure.width});
                scripts.push_back(stem + ".gp");
            }
        }
    }
    if (const std::optional<Figure> overview =
            options.has_overview ? overview_figure(analysis) : std::nullopt) {
        images.push_back({std::nullopt, "overview", overview->caption,
                          save(*overview, options.out, "overview" + suffix, format),
                          overview->width});
        scripts.push_back("overview" + suffix + ".gp");
    }
    run_gnuplot(options.out, scripts);
    return images;
}

std::vector<fs::path> write_plots(const Run& run, const PlotOptions& options) {
    const std::vector<Image> images =
        draw_images(analyse(run, {.metric = options.metric}), run.profiles, options);
    if (images.empty()) {
        const PlotKind& kind = kinds_in(options).front();
        throw UserError("no case of this run has a {} plot, which needs {}", kind.name, kind.needs);
    }
    std::vector<fs::path> files(images.size());
    std::ranges::transform(images, files.begin(), &Image::file);
    return files;
}

}  // namespace coppice::results
