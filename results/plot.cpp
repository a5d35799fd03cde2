#include <coppice/results/plots/gallery.hpp>
#include <coppice/results/plots/gnuplot.hpp>
#include <coppice/results/plots/kinds.hpp>
#include <coppice/results/store/files.hpp>
#include <coppice/results/store/formats.hpp>
#include <coppice/results/tables/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace coppice::results {
namespace {

namespace fs = std::filesystem;

struct Kind {
    std::string_view name;
    Figures (*figures)(const Subject&);
    std::string_view needs;
};

constexpr std::array<Kind, 7> kinds{{
    {"ladder", ladder_figures, "a measurement"},
    {"cactus", cactus_figures, "a measurement"},
    {"scatter", scatter_figures, "two strategies or engines in one case"},
    {"growth", growth_figures, "a swept numeric parameter, such as set = { n = [8, 9, 10] }"},
    {"speedup", speedup_figures,
     "a parallel engine, timed beside sequential or at two thread counts, within its limits"},
    {"depth", depth_figures, "the profile that `run` stores when a case's measurements are done"},
    {"timeline", timeline_figures, "the stored profile of a case with a parallel engine"},
}};

void check(const PlotOptions& options) {
    if (options.kind && std::ranges::count(kinds, *options.kind, &Kind::name) == 0) {
        throw std::invalid_argument(fmt::format("--kind: there is no plot \"{}\"; choose from {}",
                                                printable(*options.kind),
                                                fmt::join(plot_kinds(), ", ")));
    }
    if (options.format != "svg" && options.format != "png" && options.format != "pdf") {
        throw std::invalid_argument(fmt::format("--format: expected svg, png or pdf, found \"{}\"",
                                                printable(options.format)));
    }
}

// Sizes, fonts and markers that come out alike in all three formats. A PNG has twice the pixels.
std::string terminal_for(const Figure& figure, const std::string& format) {
    const std::string common = "noenhanced font 'sans-serif,12' background 'white'";
    if (format == "svg") {
        return fmt::format("svg size {},{} dynamic {}\nmarker_size = 0.75", figure.width,
                           figure.height, common);
    }
    if (format == "png") {
        return fmt::format("pngcairo size {},{} {} fontscale 1.5 linewidth 2\nmarker_size = 2.1",
                           2 * figure.width, 2 * figure.height, common);
    }
    return fmt::format(
        "pdfcairo size {:.3f}in,{:.3f}in {} fontscale 0.56 linewidth 1.4\nmarker_size = 0.8",
        figure.width / 96.0, figure.height / 96.0, common);
}

std::string script_of(const Figure& figure, const std::string& stem, const std::string& format) {
    return fmt::format(
        "# To restyle: edit, then run `gnuplot {0}.gp` in this folder.\n"
        "reset\nset encoding utf8\nset terminal {1}\n"
        "set output '{0}.{2}'\ndata = '{0}.dat'\n\n{3}unset output\n",
        stem, terminal_for(figure, format), format, figure.script);
}

// A file name that is safe in a script, in a shell and on any file system.
std::string slug_of(std::string_view name) {
    std::string slug;
    for (const char c : name.substr(0, 80)) {
        if (is_instance_name({&c, 1}) && (c != '-' || !slug.empty())) {
            slug += c;
        } else if (!slug.empty() && slug.back() != '-') {
            slug += '-';
        }
    }
    slug.erase(slug.find_last_not_of('-') + 1);
    return slug.empty() ? "case" : slug;
}

std::string unused(const std::string& name, std::set<std::string>& taken) {
    std::string choice = name;
    for (int copy = 2; !taken.insert(choice).second; ++copy)
        choice = fmt::format("{}-{}", name, copy);
    return choice;
}

// Longest ladders first, so that a case with a few of a kernel's strategies upsets no colours.
Palette palette_of(const std::vector<Study>& studies) {
    std::vector<const Case*> cases(studies.size());
    std::ranges::transform(studies, cases.begin(), [](const Study& study) { return &study.spec; });
    std::ranges::stable_sort(cases, std::greater(),
                             [](const Case* c) { return c->strategies.size(); });
    Palette palette;
    for (const Case* spec : cases) {
        palette.add(spec->kernel, spec->baseline);
        for (const std::string& strategy : spec->strategies) palette.add(spec->kernel, strategy);
    }
    return palette;
}

}  // namespace

std::vector<std::string> plot_kinds() {
    std::vector<std::string> names(kinds.size());
    std::ranges::transform(kinds, names.begin(), &Kind::name);
    return names;
}

std::vector<Image> draw_all(const std::vector<Study>& studies, const std::vector<Profile>& profiles,
                            const PlotOptions& options) {
    check(options);
    const Palette palette = palette_of(studies);
    std::vector<Image> images;
    std::vector<std::string> scripts;
    std::set<std::string> taken;
    for (const Study& study : studies) {
        const std::string slug = unused(slug_of(study.spec.name), taken);
        const auto profile = std::ranges::find(profiles, study.spec.name, &Profile::case_name);
        const Subject subject{study, profile == profiles.end() ? nullptr : &*profile, palette};
        for (const Kind& kind : kinds) {
            if (study.points.empty() || (options.kind && options.kind != kind.name)) continue;
            for (const Figure& figure : kind.figures(subject)) {
                const std::string variant =
                    figure.variant.empty() ? "" : '-' + slug_of(figure.variant);
                const std::string stem =
                    unused(fmt::format("{}-{}{}", slug, kind.name, variant), taken);
                const fs::path image = options.out / (stem + '.' + options.format);
                make_directory(options.out);
                write_file(options.out / (stem + ".dat"), figure.data);
                write_file(options.out / (stem + ".gp"), script_of(figure, stem, options.format));
                fs::remove(image);  // gnuplot would write through a link left there
                scripts.push_back(stem + ".gp");
                images.push_back({&study, std::string(kind.name), figure.caption, image});
            }
        }
    }
    if (!scripts.empty()) run_gnuplot(options.out, scripts);
    return images;
}

std::vector<fs::path> write_plots(const Run& run, const PlotOptions& options) {
    const std::vector<Study> studies = studies_of(run);
    const std::vector<Image> images = draw_all(studies, run.profiles, options);
    if (images.empty()) {
        const Kind& kind = *std::ranges::find(kinds, options.kind.value_or("ladder"), &Kind::name);
        throw std::invalid_argument(fmt::format("no case of this run has a {} plot, which needs {}",
                                                kind.name, kind.needs));
    }
    std::vector<fs::path> files(images.size());
    std::ranges::transform(images, files.begin(), &Image::file);
    return files;
}

}  // namespace coppice::results
