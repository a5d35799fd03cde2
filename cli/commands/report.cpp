#include <coppice/cli/console.hpp>
#include <coppice/cli/input.hpp>
#include <coppice/results/report.hpp>

namespace coppice::cli {

ExitStatus execute(const Context& /*context*/, const ReportOptions& options) {
    print(results::write_report(open_run(options.run), options.run).string() + '\n');
    return done;
}

}  // namespace coppice::cli
