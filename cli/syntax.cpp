// Every command's arguments, in one table.
#include <coppice/cli/arguments.hpp>
#include <coppice/results/limits.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace coppice::cli {
namespace {

using Count = Argument::Count;

constexpr int max_simulated_workers = 65'536;

Syntax syntax_of(ListOptions& into) {
    return {
        "list",
        "Show the kernels and suites, or one kernel's strategies and families",
        "quento",
        {{"KERNEL", "", "The kernel to describe", text(into.kernel)}, json_argument(into.json)}};
}

int parse_threads(const std::string& count) {
    return count == "max" ? usable_cores() : static_cast<int>(parse_integer(count, 1, max_threads));
}

Syntax syntax_of(SolveOptions& into) {
    const auto positive = [](const std::string& digits) { return parse_unsigned(digits, 1); };
    return {
        "solve", "Solve an instance, and print what the puzzle's judge expects",
        "queens --set n=12 --engine sequential",
        input_arguments(into.input) +
            Arguments{
                goal_argument(into.goal),
                {"--strategy", "NAME", "Or 'baseline'; default: the fastest", text(into.strategy)},
                {"--engine", "NAME", "sequential, steal (default), cutoff, static-split or mpi",
                 parsed(into.engine, parse_engine)},
                {"--threads", "N", "Or max, the default: every usable core. Not for sequential",
                 parsed(into.threads, parse_threads)},
                {"--depth", "N", "Where cutoff and static-split stop splitting; default: 3",
                 integer(into.depth, 0, max_depth)},
                {"--time-limit", "TIME", "Such as 10s", parsed(into.time_limit, parse_duration)},
                {"--node-limit", "N", "Exact on sequential", parsed(into.node_limit, positive)},
                json_argument(into.json)}};
}

Syntax syntax_of(GenerateOptions& into) {
    return {"generate", "Print seeded random instances, or save them",
            "quento --family just-too-big --set rows=5 --set columns=5 --seed 7",
            Arguments{kernel_argument(into.kernel)} + generator_arguments(into.generator) +
                Arguments{{"--instances", "N", "How many, from the index up; default: 1",
                           integer(into.instances, 1, max_measurements)},
                          {"--out", "DIR", "Save one file each", text(into.out)}}};
}

Syntax syntax_of(CheckOptions& into) {
    return {
        "check",
        "Test that all strategies and engines agree, or a program given after --",
        "princesses -- python3 my_solution.py",
        Arguments{{"KERNEL", "", "Default: every kernel", text(into.kernel)}} +
            generator_arguments(into.generator) +
            Arguments{{"--instances", "N", "Of each family and size; default: 8, or 1 with --index",
                       integer(into.instances, 1, 10'000)},
                      {"--time-limit", "TIME", "For one search; default: 5s",
                       parsed(into.time_limit, parse_duration)}},
        {},
        &into.command};
}

Syntax syntax_of(EstimateOptions& into) {
    return {"estimate", "Estimate each strategy's tree size and time, without finishing the search",
            "queens --set n=18",
            input_arguments(into.input) +
                Arguments{{"--strategy", "NAME", "Default: all", text(into.strategy)},
                          {"--budget", "TIME", "To share among the strategies; default: 1s",
                           parsed(into.budget, parse_duration)},
                          json_argument(into.json)}};
}

Syntax syntax_of(PredictOptions& into) {
    const Take add_workers = [&into](const std::string& digits) {
        into.workers.push_back(static_cast<int>(parse_integer(digits, 1, max_simulated_workers)));
    };
    return {"predict", "Model how work stealing would scale on more cores",
            "queens --set n=13 --workers 4,64,1024",
            input_arguments(into.input) +
                Arguments{goal_argument(into.goal),
                          {"--strategy", "NAME", "Default: the fastest", text(into.strategy)},
                          {"--workers", "N,...", "Default: 4,16,64,256",
                           comma_separated(add_workers), Count::any},
                          json_argument(into.json)}};
}

ShardChoice parse_shard(const std::string& fraction) {
    const std::size_t slash = fraction.find('/');
    if (slash == std::string::npos) {
        throw std::invalid_argument("expected I/N, such as 2/8, found " + quote(fraction));
    }
    const std::int64_t count = parse_integer(fraction.substr(slash + 1), 1, results::max_shards);
    return {static_cast<int>(parse_integer(fraction.substr(0, slash), 1, count)),
            static_cast<int>(count)};
}

// An option that stands for the suite key of the same name, whose reader judges its value.
Argument suite_key(RunOptions& into, const std::string& names, const std::string& placeholder,
                   const std::string& help) {
    std::string key = names.substr(0, names.find(',')).substr(2);
    std::ranges::replace(key, '-', '_');
    const Take take = [&into, key](const std::string& value) { appended(into.keys[key])(value); };
    if (!placeholder.ends_with("...")) return {names, placeholder, help, take};
    return {names, placeholder, help, key == "files" ? take : comma_separated(take), Count::any};
}

Syntax syntax_of(RunOptions& into) {
    const Take sweep = [&into](const std::string& setting) {
        const auto [name, values] = new_setting(setting, into.parameters);
        comma_separated(appended(into.parameters[name]))(values);
    };
    return {
        "run",
        "Time a suite, compare the results and write a report",
        "--kernel princesses --set size=6,7 --engines sequential --instances 8",
        {{"SUITE", "", "A TOML file, or a built-in suite's name", text(into.suite)},
         {"--out", "DIR", "Resumes the run if it is there; default: under runs/", text(into.out)},
         {"--shard", "I/N", "Run only part I of N", parsed(into.shard, parse_shard)},
         {"--dry-run", "", "Show the plan, and the longest it can take", flag(into.dry_run)},
         suite_key(into, "--kernel", "NAME",
                   "In place of a suite: one case, from the options below"),
         suite_key(into, "--family", "NAME", "Default: the kernel's first"),
         {"--set", "NAME=VALUE,...", "A parameter; several values are swept", sweep, Count::any},
         suite_key(into, "--instances", "N", "For each point of the sweep; default: 10"),
         suite_key(into, "--files", "PATTERN ...", "Instance files, in place of a family"),
         suite_key(into, "--goal", "GOAL", "Default: the kernel's"),
         suite_key(into, "--strategies,--strategy", "NAME,...", "Default: all that offer the goal"),
         suite_key(into, "--engines,--engine", "NAME,...", "Default: sequential,steal"),
         suite_key(into, "--threads", "N,...", "Default: max"),
         suite_key(into, "--depths,--depth", "N,...", "For cutoff and static-split; default: 3"),
         suite_key(into, "--ranks", "N,...", "For mpi; default: 1"),
         suite_key(into, "--seed", "N", "Default: 1"),
         suite_key(into, "--rounds", "N", "Default: 3"),
         suite_key(into, "--min-time", "TIME", "A shorter search is repeated; default: 10ms"),
         suite_key(into, "--time-limit", "TIME", "For one search; default: 10s"),
         suite_key(into, "--node-limit", "N", "For one search"),
         suite_key(into, "--memory-limit", "SIZE", "Such as 2GiB")}};
}

Syntax syntax_of(CompareOptions& into) {
    using results::Axis, results::Format;
    return {"compare",
            "Say what is faster in a run, or what changed between two",
            "runs/old runs/new --fail-if-slower 5%",
            {{"RUN", "", "A run's directory; or two, the older first", appended(into.runs),
              Count::at_least_one},
             {"--by", "AXIS", "strategy, engine or threads",
              choice<Axis>(into.table.by, "axis", {"strategy", "engine", "threads"})},
             {"--baseline", "NAME", "What the rest are compared with", text(into.table.baseline)},
             {"--format", "FORMAT", "text (default), markdown, csv or json",
              choice<Format>(into.table.format, "format", {"text", "markdown", "csv", "json"})},
             {"--fail-if-slower", "PERCENT", "Exit 1 if the newer run is surely slower by more",
              parsed(into.tolerance, parse_percentage)}}};
}

Syntax syntax_of(PlotOptions& into) {
    const auto one_of = [](const char* what, const std::vector<std::string>& names) {
        return
            [what, names](const std::string& name) { return names[find_name(what, name, names)]; };
    };
    return {"plot",
            "Draw a run's figures, each with its data and gnuplot script",
            "runs/mine --kind ladder --format png",
            {run_argument(into.run),
             {"--kind", "KIND", fmt::format("{}", fmt::join(results::plot_kinds(), ", ")),
              parsed(into.plots.kind, one_of("kind", results::plot_kinds()))},
             {"--format", "FORMAT", "svg (default), png or pdf",
              parsed(into.plots.format, one_of("format", {"svg", "png", "pdf"}))},
             {"--out", "DIR", "Default: RUN/plots", text(into.plots.out)}}};
}

Syntax syntax_of(ReportOptions& into) {
    return {"report", "Write RUN/report.html", "runs/mine", {run_argument(into.run)}};
}

Syntax syntax_of(ExportOptions& into) {
    return {"export",
            "Print a run's records for other tools",
            "runs/mine --format csv",
            {run_argument(into.run),
             {"--format", "FORMAT", "csv (default), or gbench for Google Benchmark's compare.py",
              choice<ExportOptions::Format>(into.format, "format", {"csv", "gbench"})}}};
}

Syntax syntax_of(ReplayOptions& into) {
    return {"replay",
            "Confirm a run's instances, answers and node counts",
            "runs/mine",
            {run_argument(into.run)}};
}

Syntax syntax_of(MergeOptions& into) {
    return {"merge",
            "Join the shards of a run",
            "runs/part-1 runs/part-2 --out runs/whole",
            {{"RUN", "", "The shards' directories", appended(into.runs), Count::at_least_one},
             {"--out", "DIR", "A new directory", text(into.out), Count::required}}};
}

template <class CommandOptions>
Syntax command() {
    const auto options = std::make_shared<CommandOptions>();
    Syntax syntax = syntax_of(*options);
    syntax.execute = [options](const Context& context) { return execute(context, *options); };
    return syntax;
}

}  // namespace

std::vector<Syntax> syntax_of_commands() {
    return {command<ListOptions>(),   command<SolveOptions>(),    command<GenerateOptions>(),
            command<CheckOptions>(),  command<EstimateOptions>(), command<PredictOptions>(),
            command<RunOptions>(),    command<CompareOptions>(),  command<PlotOptions>(),
            command<ReportOptions>(), command<ExportOptions>(),   command<ReplayOptions>(),
            command<MergeOptions>()};
}

}  // namespace coppice::cli
