#include <coppice/bench/checking/check.hpp>
#include <coppice/cli/commands.hpp>
#include <coppice/cli/console.hpp>

#include <fmt/format.h>

namespace coppice::cli {
namespace {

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

void print_finding(const Context& context, const Entry& entry, const Finding& found,
                   const CheckOptions& options) {
    std::string command = fmt::format("{} check {} {}", shell_word(context.program),
                                      shell_word(entry.name), options_for(found.sample.recipe));
    if (options.time_limit) {
        command += fmt::format(" --time-limit {}s",
                               std::chrono::duration<double>(*options.time_limit).count());
    }
    if (!options.command.empty()) command += " -- " + shell_line(options.command);
    print(fmt::format("{}: FAILED: {}\n\nThe smallest instance found:\n{}\nTo repeat it:\n  {}\n",
                      entry.name, found.what, without_comments(found.sample.text), command));
}

ExitStatus check(const Context& context, const Entry& entry, const CheckOptions& options) {
    const Sampling sampling = sampling_for(context, options);
    const bool of_program = !options.command.empty();
    const Checked checked = of_program ? check_program(entry, options.command, sampling)
                                       : check_strategies(entry, sampling);
    if (checked.finding) {
        print_finding(context, entry, *checked.finding, options);
        return finding;
    }
    if (checked.instances == 0 || (!of_program && checked.unfinished == checked.searches)) {
        throw std::invalid_argument(fmt::format(
            "{}: no instance could be checked; try smaller sizes, a longer --time-limit, or a "
            "--family",
            entry.name));
    }
    const std::string instances = counted(checked.instances, "instance");
    print(of_program
              ? fmt::format("{}: ok, the program is right on {}", entry.name, instances)
              : fmt::format("{}: ok, {} agree on {}", entry.name,
                            counted(checked.searches - checked.unfinished, "search", "searches"),
                            instances));
    print(checked.unfinished == 0
              ? "\n"
              : fmt::format(" ({} more hit the time limit, and prove nothing)\n",
                            checked.unfinished));
    return done;
}

}  // namespace

ExitStatus execute(const Context& context, const CheckOptions& options) {
    if (options.kernel) return check(context, context.catalogue.find(*options.kernel), options);
    if (!options.command.empty() || options.generator.family ||
        !options.generator.settings.empty()) {
        throw std::invalid_argument(
            "a program, --family and --set each need a KERNEL; name one after 'check'");
    }
    ExitStatus status = done;
    for (const Entry& entry : context.catalogue.entries) {
        if (entry.families.empty()) {
            print(fmt::format("{}: not checked, as it has no generator\n", entry.name));
        } else if (check(context, entry, options) == finding) {
            status = finding;
        }
        flush_output();
    }
    return status;
}

}  // namespace coppice::cli
