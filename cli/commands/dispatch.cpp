#include <coppice/bench/run/machine.hpp>
#include <coppice/cli/commands/command.hpp>

namespace coppice::cli {
namespace {

std::vector<Command> all_commands() {
    return {list_command,    solve_command,  generate_command, check_command, estimate_command,
            predict_command, run_command,    compare_command,  plot_command,  report_command,
            export_command,  replay_command, merge_command};
}

// Not left to CLI11's footer, which newer versions break into lines.
std::string example_of(const Context& context, const Command& command) {
    const bool has_built_ins = !suites_of(context.registry).empty();
    return fmt::format("Example{}:\n  {} {} {}\n",
                       has_built_ins ? "" : ", from Coppice's own program",
                       has_built_ins ? context.program : "coppice", command.name, command.example);
}

ExitStatus run_named(const Context& context, const std::string& name,
                     std::vector<std::string> arguments) {
    const Command command = find_named("command", name, all_commands());
    const std::vector<detail::Kernel>& kernels = kernels_of(context.registry);
    CommandLine line(std::string(command.summary), context.program + ' ' + name,
                     std::move(arguments),
                     kernels.size() == 1 ? std::optional(kernels.front().name) : std::nullopt);
    try {
        return command.run(context, line);
    } catch (const CLI::CallForHelp&) {
        print(fmt::format("{}\n\n{}", trim(line.help()), example_of(context, command)));
        return ExitStatus::done;
    }
}

std::string overview(const Context& context) {
    std::vector<Row> rows;
    for (const Command& command : all_commands()) {
        rows.push_back({std::string(command.name), std::string(command.summary)});
    }
    return fmt::format(
        "Benchmarks sequential and parallel backtracking searches.\n\n"
        "Usage: {0} COMMAND [OPTIONS]\n\n{1}\n"
        "Start with '{0} list'. For a command's options and an example, run\n"
        "'{0} COMMAND --help'. '{0} --version' prints the version.\n",
        context.program, columns(rows, 2));
}

}  // namespace

ExitStatus dispatch(const Context& context, std::vector<std::string> arguments) {
    if (arguments.empty()) {
        print_error(trim(overview(context)));
        return ExitStatus::bad_input;
    }
    const std::string first = arguments.front();
    arguments.erase(arguments.begin());
    if (first == "help" && !arguments.empty()) return run_named(context, arguments[0], {"--help"});
    if (first == "--help" || first == "-h" || first == "help") {
        print(overview(context));
    } else if (first == "--version") {
        print(fmt::format("coppice {}\n", bench::version_line()));
    } else {
        return run_named(context, first, std::move(arguments));
    }
    return ExitStatus::done;
}

}  // namespace coppice::cli
