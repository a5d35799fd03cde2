#include <coppice/cli/commands/command.hpp>
#include <coppice/results/analysis/analysis.hpp>
#include <coppice/results/analysis/changes.hpp>
#include <coppice/results/export/formats.hpp>
#include <coppice/results/store/reader.hpp>

namespace coppice::cli {
namespace {

using results::AnalysisOptions, results::Changes;

Changes gate_race(results::Run run, const AnalysisOptions& options, double tolerance) {
    if (!run.manifest.is_race()) {
        throw UserError(
            "--fail-if-slower: it needs two runs, the older first, or one made with run --against");
    }
    if (options.by && options.by != results::build_axis.name) {
        throw UserError("--fail-if-slower: it compares builds, so leave out --by");
    }
    if (options.baseline) {
        with_context("--baseline",
                     [&] { find_named("build", *options.baseline, *run.manifest.other_builds); });
        choose_baseline(run.manifest, *options.baseline);
    }
    return analyse_race(run, tolerance, *options.metric);
}

Changes compare_runs(const std::vector<std::string>& runs, const AnalysisOptions& options,
                     std::optional<double> tolerance) {
    if (options.by || options.baseline) {
        throw UserError("--by and --baseline are for one run; of two, the first is the baseline");
    }
    const results::Run older = results::read_run(runs.front());
    return analyse_changes(older, results::read_run(runs.back()), tolerance, *options.metric);
}

ExitStatus compare(const Context& /*context*/, CommandLine& line) {
    std::vector<std::string> runs;
    AnalysisOptions options;
    const auto formats = results::all_formats();
    const auto* format = &formats.front();
    std::optional<double> tolerance;
    bool is_strict = false;
    line.values("RUN", "", "A run's directory; or two, the older first", runs)->required();
    line.value("--by", "AXIS",
               "Compare by strategy, engine, threads, simd, build, rule, instance, or any other "
               "setting or option",
               options.by);
    line.baseline(options.baseline);
    line.metric(options.metric);
    line.value("--format", "FORMAT", choices_help(names_in(formats), format->name), format,
               row_of("format", formats));
    line.value("--fail-if-slower", "PERCENT",
               "Exit 1 if the newer run or build is over PERCENT slower, or solves less", tolerance,
               parse_percentage);
    line.flag("--strict", "With --fail-if-slower: exit 4 if such a slowdown cannot be ruled out",
              is_strict);
    line.read();

    if (runs.size() > 2) throw UserError("compare takes one run or two; to join shards, use merge");
    if (is_strict && !tolerance) throw UserError("--strict: it needs --fail-if-slower");
    if (runs.size() == 1 && !tolerance) {
        print(format->of_analysis(analyse(results::read_run(runs.front()), options)));
        return ExitStatus::done;
    }
    Changes changes = runs.size() == 1
                          ? gate_race(results::read_run(runs.front()), options, *tolerance)
                          : compare_runs(runs, options, tolerance);
    changes.is_strict = is_strict;
    print(format->of_changes(changes));
    if (changes.has_regression()) return ExitStatus::finding;
    return is_strict && !changes.undecided().empty() ? ExitStatus::undecided : ExitStatus::done;
}

}  // namespace

const Command compare_command{"compare", "Compare the methods in a run, or compare two runs",
                              "runs/old runs/new --fail-if-slower 5%", compare};

}  // namespace coppice::cli
