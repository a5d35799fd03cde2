#include <coppice/bench/running/machine.hpp>
#include <coppice/bench/running/process.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/cli/input.hpp>
#include <coppice/kernels/text/names.hpp>
#include <coppice/results/disputes.hpp>
#include <coppice/results/report.hpp>
#include <coppice/results/units.hpp>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace coppice::cli {
namespace {

namespace fs = std::filesystem;

std::string option_for(std::string key) {
    std::ranges::replace(key, '_', '-');
    return "--" + key;
}

SuiteText suite_text(const Context& context, const RunOptions& options) {
    if (!options.suite) {
        if (options.keys.contains("kernel"))
            return one_case_suite(options.keys, options.parameters);
        throw std::invalid_argument(fmt::format(
            "run needs a SUITE or a --kernel; '{} list' shows those built in", context.program));
    }
    if (!options.keys.empty() || !options.parameters.empty()) {
        throw std::invalid_argument(
            fmt::format("{}: this option describes a case, so it cannot go with a SUITE; put it in "
                        "the suite, or use --kernel in its place",
                        options.keys.empty() ? "--set" : option_for(options.keys.begin()->first)));
    }
    return find_suite(context.catalogue, *options.suite);
}

// Without --out, so that it starts a new run.
std::string command_line(const Context& context, const RunOptions& options) {
    std::vector<std::string> words{context.program, "run"};
    if (options.suite) words.push_back(*options.suite);
    for (const auto& [key, values] : options.keys) {
        if (key == "files") {
            for (const std::string& value : values) words.insert(words.end(), {"--files", value});
        } else {
            const auto place = key == "kernel" ? words.begin() + 2 : words.end();
            words.insert(place, {option_for(key), fmt::format("{}", fmt::join(values, ","))});
        }
    }
    for (const auto& [name, values] : options.parameters) {
        words.insert(words.end(), {"--set", fmt::format("{}={}", name, fmt::join(values, ","))});
    }
    return shell_line(words);
}

// A run can be published, so it names its suite without the folders of this machine.
std::string stored_command(const Context& context, RunOptions options) {
    if (options.suite && fs::path(*options.suite).is_absolute()) {
        options.suite = fs::path(*options.suite).filename();
    }
    return command_line(context, options);
}

fs::path new_directory(const Plan& plan) {
    std::string stem = fmt::format("runs/{}-{:%Y%m%d-%H%M%S}", slug(plan.suite.name),
                                   fmt::localtime(std::time(nullptr)));
    if (plan.shard.count > 1) stem += fmt::format("-shard-{}", plan.shard.index);
    fs::path directory = stem;
    for (int copy = 2; fs::exists(directory); ++copy) directory = fmt::format("{}-{}", stem, copy);
    return directory;
}

void print_plan(const Plan& plan) {
    Rows rows{
        {"case", "kernel", "goal", "instances", "methods", "rounds", "measurements", "limit"}};
    for (std::size_t i = 0; i < plan.suite.cases.size(); ++i) {
        const Case& source = plan.suite.cases[i];
        const std::size_t instances =
            std::ranges::count(plan.instances, i, &PlannedInstance::case_index);
        const std::size_t methods = plan.methods[i].size();
        const std::chrono::duration<double> limit = source.timing.limits.time;
        rows.push_back({source.name, source.entry->name, name_of(source.goal),
                        std::to_string(instances), std::to_string(methods),
                        std::to_string(source.timing.rounds),
                        std::to_string(instances * methods * source.timing.rounds),
                        results::format_seconds(limit.count())});
    }
    print(fmt::format(
        "{}\n{} of {}.\nThe longest it can take, if every search runs up to its limit, is {}.\n",
        columns(rows), counted(plan.measurements(), "measurement"),
        counted(plan.instances.size(), "instance"),
        results::format_seconds(longest_seconds(plan))));
}

bool measure(const Context& context, const RunOptions& options, const Plan& plan,
             const fs::path& directory) {
    try {
        ProgressMeter meter;
        return carry_out(plan, {directory, context.program, stored_command(context, options),
                                describe_build(context.host_is_optimised), context.stop,
                                [&meter](const Progress& progress) { meter.update(progress); }});
    } catch (const std::runtime_error&) {
        if (std::error_code unreadable; fs::exists(directory / "run.json", unreadable)) {
            const std::string shard =
                fmt::format(" --shard {}/{}", plan.shard.index, plan.shard.count);
            tell(
                fmt::format("The run is unfinished, and nothing measured is lost. To finish it:\n  "
                            "{}{} --out {}",
                            command_line(context, options), plan.shard.count > 1 ? shard : "",
                            shell_word(directory.string())));
        }
        throw;
    }
}

}  // namespace

ExitStatus execute(const Context& context, const RunOptions& options) {
    const Plan plan = make_plan(read_suite(context.catalogue, suite_text(context, options)),
                                options.shard, usable_cores());
    if (options.dry_run) {
        print_plan(plan);
        return done;
    }
    const fs::path directory = options.out ? fs::path(*options.out) : new_directory(plan);
    const bool all_right = measure(context, options, plan, directory);

    const results::Run run = open_run(directory);
    print(results::compare(run, {}));
    flush_output();
    const fs::path report = results::write_report(run, directory);
    print(fmt::format("\nRun:    {}\nReport: {}\n", directory.string(), report.string()));
    return all_right && results::disputes_in(run).empty() ? done : finding;
}

}  // namespace coppice::cli
