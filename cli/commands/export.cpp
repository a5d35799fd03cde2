#include <coppice/cli/console.hpp>
#include <coppice/cli/input.hpp>
#include <coppice/results/export.hpp>

namespace coppice::cli {

ExitStatus execute(const Context& /*context*/, const ExportOptions& options) {
    const results::Run run = open_run(options.run);
    print(options.format == ExportOptions::Format::csv ? results::export_csv(run)
                                                       : results::export_gbench(run));
    return done;
}

}  // namespace coppice::cli
