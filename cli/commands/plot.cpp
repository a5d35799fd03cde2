#include <coppice/cli/commands/command.hpp>
#include <coppice/results/plots/plots.hpp>
#include <coppice/results/store/reader.hpp>

namespace coppice::cli {
namespace {

ExitStatus plot(const Context& /*context*/, CommandLine& line) {
    std::string directory;
    std::optional<std::string> baseline;
    bool no_title = false;
    results::PlotOptions options;
    line.run_directory(directory);
    line.value("--kind", "KIND", choices_help(names_in(results::all_plot_kinds())), options.kind);
    line.value("--format", "FORMAT",
               choices_help(names_in(results::all_image_formats()), options.format),
               options.format);
    line.value("--out", "DIR", "Where to write the files; default: RUN/plots", options.out);
    line.baseline(baseline);
    line.metric(options.metric);
    line.flag("--no-title", "Leave the titles out", no_title);
    line.flag("--column", "Fit a paper's column: 3.5 inches wide, no title, legend below",
              options.look.fits_column);
    line.read();

    options.look.has_title = !no_title;
    results::Run run = results::read_run(directory);
    if (baseline) choose_baseline(run.manifest, *baseline);
    if (options.out.empty()) options.out = std::filesystem::path(directory) / "plots";
    for (const std::filesystem::path& image : write_plots(run, options)) {
        print(image.string() + '\n');
    }
    return ExitStatus::done;
}

}  // namespace

const Command plot_command{"plot", "Draw a run's figures, each with its data and gnuplot script",
                           "runs/mine --kind ladder --format png", plot};

}  // namespace coppice::cli
