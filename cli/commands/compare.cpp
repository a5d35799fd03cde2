#include <coppice/cli/commands/command.hpp>
#include <coppice/results/analysis/analysis.hpp>
#include <coppice/results/analysis/changes.hpp>
#include <coppice/results/export/formats.hpp>
#include <coppice/results/store/reader.hpp>

namespace coppice::cli {
namespace {

ExitStatus compare(const Context& /*context*/, CommandLine& line) {
    std::vector<std::string> runs;
    results::AnalysisOptions options;
    const auto formats = results::all_formats();
    const auto* format = &formats.front();
    std::optional<double> tolerance;
    line.values("RUN", "", "A run's directory; or two, the older first", runs)->required();
    line.value("--by", "AXIS",
               "strategy, engine, threads, simd, rule, instance, or any other setting or option",
               options.by);
    line.baseline(options.baseline);
    line.value("--format", "FORMAT", choices_help(names_in(formats), format->name), format,
               row_of("format", formats));
    line.value("--fail-if-slower", "PERCENT",
               "Exit 1 if the newer run solves less, or is slower by more", tolerance,
               parse_percentage);
    line.read();

    if (runs.size() > 2) throw UserError("compare takes one run or two; to join shards, use merge");
    if (runs.size() == 1) {
        if (tolerance) throw UserError("--fail-if-slower: it needs two runs, the older first");
        print(format->of_analysis(analyse(results::read_run(runs.front()), options)));
        return ExitStatus::done;
    }
    if (options.by || options.baseline) {
        throw UserError("--by and --baseline are for one run; of two, the first is the baseline");
    }
    const results::Run older = results::read_run(runs.front());
    const results::Run newer = results::read_run(runs.back());
    const results::Changes changes = analyse_changes(older, newer, tolerance);
    print(format->of_changes(changes));
    return changes.has_regression() ? ExitStatus::finding : ExitStatus::done;
}

}  // namespace

const Command compare_command{"compare", "Say what is faster in a run, or what changed between two",
                              "runs/old runs/new --fail-if-slower 5%", compare};

}  // namespace coppice::cli
