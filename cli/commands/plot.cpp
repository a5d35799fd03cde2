#include <coppice/cli/console.hpp>
#include <coppice/cli/input.hpp>

namespace coppice::cli {

ExitStatus execute(const Context& /*context*/, const PlotOptions& options) {
    results::PlotOptions plots = options.plots;
    if (plots.out.empty()) plots.out = std::filesystem::path(options.run) / "plots";
    for (const std::filesystem::path& image : results::write_plots(open_run(options.run), plots)) {
        print(image.string() + '\n');
    }
    return done;
}

}  // namespace coppice::cli
