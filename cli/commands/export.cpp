#include <coppice/cli/commands/command.hpp>
#include <coppice/results/export/formats.hpp>
#include <coppice/results/store/reader.hpp>

namespace coppice::cli {
namespace {

ExitStatus export_records(const Context& /*context*/, CommandLine& line) {
    std::string run;
    const auto* format = &results::all_record_formats().front();
    line.run_directory(run);
    line.value("--format", "FORMAT", "csv (default), or gbench for Google Benchmark's compare.py",
               format, row_of("format", results::all_record_formats()));
    line.read();

    print(format->of_run(results::read_run(run)));
    return ExitStatus::done;
}

}  // namespace

const Command export_command{"export", "Print a run's records for other tools",
                             "runs/mine --format csv", export_records};

}  // namespace coppice::cli
