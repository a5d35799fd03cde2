#include <coppice/cli/commands/command.hpp>
#include <coppice/results/plots/plots.hpp>
#include <coppice/results/store/reader.hpp>

namespace coppice::cli {
namespace {

ExitStatus plot(const Context& /*context*/, CommandLine& line) {
    std::string run;
    results::PlotOptions options;
    line.run_directory(run);
    line.value("--kind", "KIND", choices_help(names_in(results::all_plot_kinds())), options.kind);
    line.value("--format", "FORMAT",
               choices_help(names_in(results::all_image_formats()), options.format),
               options.format);
    line.value("--out", "DIR", "Default: RUN/plots", options.out);
    line.read();

    if (options.out.empty()) options.out = std::filesystem::path(run) / "plots";
    for (const std::filesystem::path& image : write_plots(results::read_run(run), options)) {
        print(image.string() + '\n');
    }
    return ExitStatus::done;
}

}  // namespace

const Command plot_command{"plot", "Draw a run's figures, each with its data and gnuplot script",
                           "runs/mine --kind ladder --format png", plot};

}  // namespace coppice::cli
