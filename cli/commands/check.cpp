#include <coppice/bench/check/check.hpp>
#include <coppice/cli/commands/input.hpp>

namespace coppice::cli {
namespace {

using bench::Checked, bench::Finding, bench::Sampling;

struct CheckOptions {
    std::optional<std::string> kernel;
    GeneratorOptions generator;
    std::optional<int> instances;
    std::optional<std::chrono::nanoseconds> time_limit;
    std::vector<std::string> command;
};

Sampling sampling_for(const Context& context, const CheckOptions& options) {
    const GeneratorOptions& generator = options.generator;
    Sampling sampling{generator.family, generator.settings, generator.seed.value_or(1),
                      generator.index.value_or(0)};
    sampling.instances = options.instances.value_or(generator.index ? 1 : sampling.instances);
    sampling.time_limit = options.time_limit.value_or(sampling.time_limit);
    sampling.program = context.program;
    sampling.stop = context.stop;
    return sampling;
}

void print_finding(const Context& context, const Kernel& kernel, const Finding& found,
                   const CheckOptions& options) {
    std::string command = fmt::format("{} check {} {}", shell_word(context.program),
                                      shell_word(kernel.name), options_for(found.sample.recipe));
    if (options.time_limit) {
        command += fmt::format(" --time-limit {}s",
                               std::chrono::duration<double>(*options.time_limit).count());
    }
    if (!options.command.empty()) command += " -- " + shell_line(options.command);
    print(fmt::format("{}: FAILED: {}\n\nThe smallest instance found:\n{}\nTo repeat it:\n  {}\n",
                      kernel.name, found.what, without_comments(found.sample.text), command));
}

ExitStatus check_kernel(const Context& context, const Kernel& kernel, const CheckOptions& options) {
    const Sampling sampling = sampling_for(context, options);
    const bool of_program = !options.command.empty();
    bench::ProcessExecutor executor(context.stop);
    const Checked checked = of_program ? check_program(kernel, options.command, sampling, executor)
                                       : check_strategies(kernel, sampling);
    if (checked.finding) {
        print_finding(context, kernel, *checked.finding, options);
        return ExitStatus::finding;
    }
    if (checked.instances == 0 || (!of_program && checked.unfinished == checked.searches)) {
        throw UserError(
            "{}: no instance could be checked; try smaller sizes, a longer --time-limit, or a "
            "--family",
            kernel.name);
    }
    const std::string instances = counted(checked.instances, "instance");
    print(of_program
              ? fmt::format("{}: ok, the program is right on {}", kernel.name, instances)
              : fmt::format("{}: ok, {} agree on {}", kernel.name,
                            counted(checked.searches - checked.unfinished, "search", "searches"),
                            instances));
    print(checked.unfinished == 0
              ? "\n"
              : fmt::format(" ({} more hit the time limit, and prove nothing)\n",
                            checked.unfinished));
    return ExitStatus::done;
}

ExitStatus check(const Context& context, CommandLine& line) {
    CheckOptions options;
    line.value("KERNEL", "", "Default: every kernel", options.kernel);
    options.generator.declare(line);
    line.value("--instances", "N", "Of each family and size; default: 8, or 1 with --index",
               options.instances, integer_in(1, 10'000));
    line.value("--time-limit", "TIME", "For one search; default: 5s", options.time_limit,
               parse_duration);
    line.program_after_dashes(options.command);
    line.read();

    if (options.kernel)
        return check_kernel(context, bench::find_kernel(context.registry, *options.kernel),
                            options);
    if (!options.command.empty() || options.generator.family ||
        !options.generator.settings.empty()) {
        throw UserError("a program, --family and --set each need a KERNEL; name one after 'check'");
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
    "check", "Test that all strategies and engines agree, or a program given after --",
    "princesses -- python3 my_solution.py", check};

}  // namespace coppice::cli
