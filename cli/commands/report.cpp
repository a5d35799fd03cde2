#include <coppice/cli/commands/command.hpp>
#include <coppice/results/export/report.hpp>
#include <coppice/results/store/reader.hpp>

namespace coppice::cli {
namespace {

ExitStatus report(const Context& /*context*/, CommandLine& line) {
    std::string run;
    line.run_directory(run);
    line.read();

    print(write_report(results::read_run(run), run, print_error).string() + '\n');
    return ExitStatus::done;
}

}  // namespace

const Command report_command{"report", "Write RUN/report.html", "runs/mine", report};

}  // namespace coppice::cli
