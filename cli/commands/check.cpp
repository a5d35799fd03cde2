#include <coppice/bench/check/check.hpp>
#include <coppice/cli/commands/input.hpp>

namespace coppice::cli {
namespace {

using bench::Checked, bench::Finding, bench::Sampling;

struct CheckOptions {
    std::optional<std::string> kernel;
    std::vector<std::string> strategies;
    GeneratorOptions generator;
    std::vector<std::string> files;
    std::optional<int> instances;
    std::optional<std::chrono::nanoseconds> time_limit;
    std::vector<std::string> command;
};

Sampling sampling_for(const Context& context, const CheckOptions& options) {
    const GeneratorOptions& generator = options.generator;
    Sampling sampling{options.files,
                      generator.family,
                      generator.settings,
                      generator.seed.value_or(1),
                      generator.index.value_or(0),
                      options.instances};
    if (generator.index && !options.instances) sampling.instances = 1;
    sampling.time_limit = options.time_limit.value_or(sampling.time_limit);
    sampling.program = context.program;
    sampling.stop = context.stop;
    return sampling;
}

// An instance that no family made is spelt out in the command itself.
std::string command_to_repeat(const Context& context, const Kernel& kernel,
                              const bench::Sample& sample, const CheckOptions& options) {
    std::string command =
        fmt::format("{} check {} {}", shell_word(context.program), shell_word(kernel.name),
                    sample.recipe ? options_for(*sample.recipe) : "--files -");
    if (!sample.recipe) {
        std::vector<std::string> lines = split(sample.text, '\n');
        if (lines.back().empty()) lines.pop_back();
        command = fmt::format("printf '%s\\n' {} | {}", shell_line(lines), command);
    }
    for (const std::string& name : options.strategies) command += " --strategy " + shell_word(name);
    if (options.time_limit) command += " --time-limit " + spell_duration(*options.time_limit);
    return options.command.empty() ? command : command + " -- " + shell_line(options.command);
}

void print_finding(const Context& context, const Kernel& kernel, const Finding& found,
                   const CheckOptions& options) {
    const bench::Sample& sample = found.sample;
    print(fmt::format("{}: FAILED: {}\n\n{} smallest instance found:\n{}\nTo repeat it:\n  {}\n",
                      kernel.name, found.blame.what,
                      sample.file.empty() ? "The" : fmt::format("From {}, the", sample.file),
                      sample.text, command_to_repeat(context, kernel, sample, options)));
}

void print_pass(const Kernel& kernel, const Checked& checked, bool of_program) {
    const std::string instances = counted(checked.instances, "instance");
    std::string line =
        of_program ? "the program is right on " + instances
                   : fmt::format("{} agree on {}", counted(checked.searches, "search", "searches"),
                                 instances);
    if (checked.unfinished > 0) {
        line +=
            fmt::format(" ({} more hit the time limit and were not checked)", checked.unfinished);
    }
    if (checked.spared > 0) {
        line += fmt::format(" ({} more were left out to save time; give --instances to try all)",
                            checked.spared);
    }
    print(fmt::format("{}: ok, {}\n", kernel.name, line));
}

std::vector<std::string> suspects_of(const Kernel& kernel, const CheckOptions& options) {
    std::vector<std::string> names = names_in(kernel.strategies);
    if (!options.command.empty()) return {};
    if (names.empty()) throw UserError("{} has no strategy to check; add one", kernel.name);
    if (options.strategies.empty()) return names;
    std::vector<std::string> chosen;
    for (const std::string& name : parse_list(fmt::to_string(fmt::join(options.strategies, ",")))) {
        chosen.push_back(name == "baseline" ? names.front() : with_context("--strategy", [&] {
            return names[find_name("strategy", name, names)];
        }));
    }
    return chosen;
}

ExitStatus check_kernel(const Context& context, const Kernel& kernel, const CheckOptions& options) {
    bench::ProcessExecutor executor(context.stop);
    const Sampling sampling = sampling_for(context, options);
    bool has_failed = false;
    const Checked checked = bench::check(
        {kernel, options.command, suspects_of(kernel, options), sampling.time_limit, executor},
        sampling, [&](const Finding& finding) {
            if (std::exchange(has_failed, true)) print("\n");
            print_finding(context, kernel, finding, options);
            flush_output();
        });
    if (has_failed) return ExitStatus::finding;
    if (checked.instances == 0 || checked.searches == 0) {
        throw UserError(
            "{}: no instance could be checked; try smaller sizes, a longer --time-limit, or a "
            "--family",
            kernel.name);
    }
    print_pass(kernel, checked, !options.command.empty());
    return ExitStatus::done;
}

ExitStatus check(const Context& context, CommandLine& line) {
    CheckOptions options;
    options.kernel = line.only_kernel;
    line.value("KERNEL", "", "The kernel to check; default: every kernel", options.kernel);
    line.values("--strategy", "NAME,...",
                "Check only these, against the baseline and the default; default: all",
                options.strategies);
    options.generator.declare(line, "all, or the first with --set");
    line.values("--files", "PATTERN",
                "Check these files instead of generated instances; - is standard input",
                options.files)
        ->expected(1, -1)
        ->allow_extra_args();
    line.value("--instances", "N",
               "Instances per size, or sets of the judge's tests; default: 8, or 1 with --index",
               options.instances, integer_in(1, 10'000));
    line.value("--time-limit", "TIME", "Time limit per search; default: 5s", options.time_limit,
               parse_duration);
    line.program_after_dashes(options.command);
    line.read();

    if (!options.files.empty() && (options.generator.any() || options.instances)) {
        throw UserError(
            "--files generates nothing; take out either it or --family, --set, --seed, --index and "
            "--instances");
    }
    if (!options.strategies.empty() && !options.command.empty()) {
        throw UserError(
            "--strategy: a program after -- is checked by itself; take out one or the other");
    }
    if (options.kernel)
        return check_kernel(context, bench::find_kernel(context.registry, *options.kernel),
                            options);
    if (!options.command.empty() || !options.files.empty() || options.generator.family ||
        !options.generator.settings.empty() || !options.strategies.empty()) {
        throw UserError(
            "a program, --strategy, --files, --family and --set each need a KERNEL; name one after "
            "'check'");
    }
    ExitStatus status = ExitStatus::done;
    for (const Kernel& kernel : kernels_of(context.registry)) {
        if (kernel.families.empty()) {
            print(fmt::format("{}: not checked, as it has no generator\n", kernel.name));
        } else if (check_kernel(context, kernel, options) == ExitStatus::finding) {
            status = ExitStatus::finding;
        }
        flush_output();
    }
    return status;
}

}  // namespace

const Command check_command{
    "check", "Check that all strategies and engines agree, or test a program given after --",
    "princesses -- python3 my_solution.py", check};

}  // namespace coppice::cli
