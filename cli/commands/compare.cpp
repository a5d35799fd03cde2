#include <coppice/cli/commands/command.hpp>
#include <coppice/results/analysis/analysis.hpp>
#include <coppice/results/export/formats.hpp>
#include <coppice/results/store/reader.hpp>

namespace coppice::cli {
namespace {

ExitStatus compare(const Context& /*context*/, CommandLine& line) {
    std::vector<std::string> runs;
    results::AnalysisOptions options;
    const auto formats = results::all_formats();
    const auto* format = &formats.front();
    line.values("RUN", "", "A run's directory; or two, the older first", runs)->required();
    line.value(
        "--by", "AXIS",
        "Compare by strategy, engine, threads, simd, build, rule, instance, pass, or any other "
        "setting or option",
        options.by);
    line.baseline(options.baseline);
    line.metric(options.metric);
    line.value("--format", "FORMAT", choices_help(names_in(formats), format->name), format,
               row_of("format", formats));
    line.value("--fail-if-slower", "PERCENT",
               "Exit 1 if the newer run or build is over PERCENT slower, or solves less",
               options.tolerance, parse_percentage);
    line.flag("--strict", "With --fail-if-slower: exit 4 if such a slowdown cannot be ruled out",
              options.is_strict);
    line.read();

    if (runs.size() > 2) throw UserError("compare takes one run or two; to join shards, use merge");
    if (options.is_strict && !options.tolerance)
        throw UserError("--strict: it needs --fail-if-slower");
    if (runs.size() == 2 && (options.by || options.baseline)) {
        throw UserError("--by and --baseline are for one run; of two, the first is the baseline");
    }
    const results::Run first = results::read_run(runs.front());
    const results::Analysis analysis =
        runs.size() == 1 ? analyse(first, options)
                         : analyse_two(first, results::read_run(runs.back()), options);
    print(format->of_analysis(analysis));
    if (!analysis.gate) return ExitStatus::done;
    if (analysis.gate->has_regression()) return ExitStatus::finding;
    return analysis.gate->undecided().empty() ? ExitStatus::done : ExitStatus::undecided;
}

}  // namespace

const Command compare_command{"compare", "Compare the methods in a run, or compare two runs",
                              "runs/old runs/new --fail-if-slower 5%", compare};

}  // namespace coppice::cli
