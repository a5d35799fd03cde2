#include <coppice/base/files.hpp>
#include <coppice/base/units.hpp>
#include <coppice/bench/run/machine.hpp>
#include <coppice/bench/run/narrowing.hpp>
#include <coppice/bench/suite/keys.hpp>
#include <coppice/bench/suite/suite.hpp>
#include <coppice/cli/commands/command.hpp>
#include <coppice/cli/progress.hpp>
#include <coppice/results/analysis/analysis.hpp>
#include <coppice/results/export/formats.hpp>
#include <coppice/results/export/report.hpp>
#include <coppice/results/store/reader.hpp>

#include <fmt/chrono.h>

namespace coppice::cli {
namespace {

namespace fs = std::filesystem;
using bench::Plan, bench::SuiteKey;

constexpr std::string_view default_budget = "5min";

struct RunOptions {
    std::optional<std::string> suite;
    bench::CaseOptions keys;  // of the one case, when there is no suite
    std::optional<std::string> out;
    bench::ShardChoice shard;
    bool dry_run = false;
    bool extend = false;
    std::vector<std::string> against;
    std::optional<double> precision;
    std::optional<std::chrono::nanoseconds> budget;
    const results::Metric* metric = &results::time_metric;
};

double parse_precision(const std::string& text) {
    const double share = parse_percentage(text);
    if (share > 0) return share;
    throw UserError("must be above 0%; to add rounds until the time is up, give only --budget");
}

bench::ShardChoice parse_shard(const std::string& fraction) {
    const std::vector<std::string> parts = split(fraction, '/');
    if (parts.size() != 2) throw UserError("expected I/N, such as 2/8, found {}", quote(fraction));
    const int count = integer_in(1, results::max_shards)(parts[1]);
    return {integer_in(1, count)(parts[0]), count};
}

void declare_key(CommandLine& line, const SuiteKey& key, bench::CaseOptions& into) {
    if (key.shape == SuiteKey::Shape::flag) {
        line.add_flag_callback(
            key.option(), [&] { into.try_emplace(key.name); }, key.help);
        return;
    }
    std::string help = key.help;
    if (!key.default_value.empty()) help += "; default: " + key.default_value;
    CLI::Option* option =
        line.option(key.option() + (key.alias.empty() ? "" : ',' + key.alias), key.placeholder,
                    help, [&](const std::string& text) { into[key.name].push_back(text); });
    if (key.shape != SuiteKey::Shape::one) CommandLine::repeatable(option);
    // A shell expands a pattern into several words, and no SUITE can follow.
    if (key.name == "files") option->expected(1, -1)->allow_extra_args();
}

RunOptions read_run_options(CommandLine& line) {
    RunOptions options;
    line.value("SUITE", "", "A TOML file, or a built-in suite's name", options.suite);
    line.value("--out", "DIR",
               "The run's directory, resumed if it exists; default: a new one in runs/",
               options.out);
    line.value("--shard", "I/N", "Run only part I of N; 'merge' joins the parts", options.shard,
               parse_shard);
    line.flag("--extend", "Add to the run in --out after a rebuild or a change to the suite",
              options.extend);
    line.values("--against", "PROGRAM", "Also time another build of this program, as the baseline",
                options.against);
    line.value("--precision", "PERCENT", "Add rounds until the 95% intervals are within ±PERCENT",
               options.precision, parse_precision);
    line.value("--budget", "TIME",
               fmt::format("Add rounds until the run has taken this long at most; default with "
                           "--precision: {}",
                           default_budget),
               options.budget, parse_duration);
    line.metric(options.metric);
    line.flag("--dry-run", "Show the plan and its worst-case time, without running it",
              options.dry_run);
    for (const SuiteKey& key : bench::suite_keys()) {
        if (key.shape != SuiteKey::Shape::none) declare_key(line, key, options.keys);
    }
    std::vector<std::string> program;
    line.program_after_dashes(program);
    line.read();
    if (options.extend && !options.out)
        throw UserError("--extend: name the run to extend with --out");
    if (options.extend && !options.against.empty()) {
        throw UserError(
            "--extend: a race cannot be extended, as its builds must be timed together; start a "
            "new run");
    }

    // As in any command, -- may also just mark the end of the options.
    if (program.size() == 1 && !options.suite && options.keys.empty()) {
        options.suite = program.front();
    } else if (!program.empty()) {
        if (options.suite)
            throw UserError("a SUITE names its own programs; add a [[case.program]] to it");
        options.keys["program"] = program;
    }
    if (!options.suite && line.only_kernel) options.keys.insert({"kernel", {*line.only_kernel}});
    return options;
}

bench::SuiteText suite_text(const Context& context, const RunOptions& options) {
    if (!options.suite) {
        if (options.keys.contains("kernel")) return bench::one_case_suite(options.keys);
        throw UserError("run needs a SUITE or a --kernel; '{} list' shows those built in",
                        context.program);
    }
    if (options.keys.empty()) return bench::find_suite(context.registry, *options.suite);
    throw UserError(
        "{}: this option describes a case, so it cannot go with a SUITE; put it in the suite, or "
        "use --kernel in its place",
        SuiteKey{options.keys.begin()->first}.option());
}

// Without --out among `more`, it starts a new run.
std::string command_line(const Context& context, const RunOptions& options,
                         const std::vector<std::string>& more = {}) {
    std::vector<std::string> words{context.program, "run"};
    if (options.suite) words.push_back(*options.suite);
    for (const SuiteKey& key : bench::suite_keys()) {
        if (key.shape == SuiteKey::Shape::none || !options.keys.contains(key.name)) continue;
        if (key.shape == SuiteKey::Shape::flag) words.push_back(key.option());
        for (const std::string& text : options.keys.at(key.name)) {
            words.insert(words.end(), {key.option(), text});
        }
    }
    for (const std::string& program : options.against)
        words.insert(words.end(), {"--against", program});
    if (options.precision)
        words.insert(words.end(), {"--precision", fmt::format("{:g}%", 100 * *options.precision)});
    if (options.budget) words.insert(words.end(), {"--budget", spell_duration(*options.budget)});
    if (*options.metric != results::time_metric)
        words.insert(words.end(), {"--metric", std::string(options.metric->name)});
    words.insert(words.end(), more.begin(), more.end());
    if (const auto program = options.keys.find("program"); program != options.keys.end()) {
        words.emplace_back("--");
        words.insert(words.end(), program->second.begin(), program->second.end());
    }
    return shell_line(words);
}

// A run can be published, so it names its suite and its rivals without the folders of this machine.
std::string stored_command(const Context& context, RunOptions options) {
    const auto hide_folders = [](std::string& path) {
        if (fs::path(path).is_absolute()) path = fs::path(path).filename();
    };
    if (options.suite) hide_folders(*options.suite);
    std::ranges::for_each(options.against, hide_folders);
    return command_line(context, options);
}

std::optional<results::StoppingRule> stopping_rule_of(const RunOptions& options) {
    if (!options.precision && !options.budget) return std::nullopt;
    const std::chrono::duration<double> budget =
        options.budget.value_or(parse_duration(default_budget));
    return results::StoppingRule{options.precision, budget.count(),
                                 std::string(options.metric->name)};
}

// Made at once, so that another run that starts in the same second cannot choose it too.
fs::path new_directory(const Plan& plan) {
    const std::time_t now = std::time(nullptr);
    std::string stem =
        fmt::format("runs/{}-{:%Y%m%d-%H%M%S}", slug(plan.suite.name), *std::localtime(&now));
    if (plan.shard.count > 1) stem += fmt::format("-shard-{}", plan.shard.index);
    fs::path directory = stem;
    make_directory(directory.parent_path());
    for (int copy = 2; !fs::create_directory(directory); ++copy) {
        directory = fmt::format("{}-{}", stem, copy);
    }
    return directory;
}

void print_plan(const Plan& plan, const bench::RunContext& run) {
    std::vector<Row> rows{
        {"case", "kernel", "goal", "instances", "methods", "rounds", "measurements", "limit"}};
    for (std::size_t i = 0; i < plan.suite.cases.size(); ++i) {
        const bench::Case& source = plan.suite.cases[i];
        const std::size_t instances =
            std::ranges::count(plan.instances, i, &bench::PlannedInstance::case_index);
        const std::size_t methods = plan.methods[i].size();
        const std::chrono::duration<double> limit = source.settings.time_limit;
        rows.push_back({source.name, source.kernel->name, std::string(name_of(source.goal)),
                        std::to_string(instances), std::to_string(methods),
                        std::to_string(source.settings.rounds),
                        std::to_string(instances * methods * source.settings.rounds),
                        format_seconds(limit.count())});
    }
    print(fmt::format(
        "{}\n{} of {}.\nThe longest it can take, if every search runs up to its limit, is {}.\n",
        columns(rows), counted(plan.measurements(), "measurement"),
        counted(plan.instances.size(), "instance"), format_seconds(longest_seconds(plan))));
    if (run.stopping_rule)
        print(fmt::format("Rounds may be added until the run has taken {}.\n",
                          format_seconds(run.stopping_rule->budget_seconds)));
    if (run.counter)
        print(
            fmt::format("Counting instructions by {} takes extra time.\n", name_of(*run.counter)));
    for (const results::OtherBuild& other : run.other_builds) {
        for (const std::string& mismatch : other.mismatches) print(printable(mismatch) + '\n');
    }
}

bool measure(const Context& context, const RunOptions& options, const Plan& plan,
             const bench::BuildFiles& builds, bench::RunContext run) {
    const fs::path& directory = run.directory;
    try {
        ProgressMeter meter;
        run.on_progress = std::ref(meter);
        bench::ProcessExecutor executor(context.stop, std::ref(meter), &builds);
        return run_plan(plan, run, executor);
    } catch (const std::runtime_error&) {
        if (std::error_code unreadable; fs::exists(directory / "run.json", unreadable)) {
            std::vector<std::string> more{"--out", directory};
            if (options.extend) more.emplace_back("--extend");
            if (plan.shard.count > 1) {
                more.insert(more.begin(),
                            {"--shard", fmt::format("{}/{}", plan.shard.index, plan.shard.count)});
            }
            print_error("The run is unfinished, and nothing measured is lost. To finish it:\n  " +
                        command_line(context, options, more));
        }
        throw;
    }
}

ExitStatus run_suite(const Context& context, CommandLine& line) {
    const RunOptions options = read_run_options(line);
    bench::Suite suite = read_suite(context.registry, suite_text(context, options));
    bench::RunContext wanted{
        .program = context.program,
        .command = stored_command(context, options),
        .build = bench::describe_build(context.host_is_optimised, context.host_compiler),
        .extends = options.extend,
        .stopping_rule = stopping_rule_of(options)};
    if (*options.metric == results::instructions_metric) {
        narrow_to_countable(suite);
        wanted.counter = bench::best_instruction_counter();
    }
    const bench::BuildFiles builds = bench::open_builds(options.against, context.stop);
    if (!builds.empty()) wanted.other_builds = narrow_to_race(suite, builds);
    const Plan plan = make_plan(std::move(suite), options.shard, usable_cores());
    if (options.dry_run) {
        print_plan(plan, wanted);
        return ExitStatus::done;
    }
    const fs::path directory = options.out ? fs::path(*options.out) : new_directory(plan);
    wanted.directory = directory;
    const bool all_right = measure(context, options, plan, builds, wanted);

    const results::Run run = results::read_run(directory);
    print(results::all_formats().front().of_analysis(analyse(run, {.metric = options.metric})));
    flush_output();
    const fs::path page = write_report(run, directory, print_error, *options.metric);
    print(fmt::format("\nRun:    {}\nReport: {}\n", directory.string(), page.string()));
    return all_right ? ExitStatus::done : ExitStatus::finding;
}

}  // namespace

const Command run_command{
    "run", "Time a suite, or a program given after --, and compare the results",
    "--kernel princesses --set size=6,7 --engines sequential --instances 8", run_suite};

}  // namespace coppice::cli
