#include <coppice/cli/commands/command.hpp>
#include <coppice/results/export/report.hpp>
#include <coppice/results/store/reader.hpp>

namespace coppice::cli {
namespace {

ExitStatus report(const Context& /*context*/, CommandLine& line) {
    std::string directory;
    std::optional<std::string> baseline;
    const results::Metric* metric = &results::time_metric;
    line.run_directory(directory);
    line.baseline(baseline);
    line.metric(metric);
    line.read();

    results::Run run = results::read_run(directory);
    if (baseline) choose_baseline(run.manifest, *baseline);
    print(write_report(run, directory, print_error, *metric).string() + '\n');
    return ExitStatus::done;
}

}  // namespace

const Command report_command{"report", "Write a run's tables and figures to RUN/report.html",
                             "runs/mine", report};

}  // namespace coppice::cli
