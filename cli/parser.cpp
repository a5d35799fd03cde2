// The only file that includes CLI11, which is slow to compile.
#include <coppice/bench/running/machine.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/cli/parser.hpp>
#include <coppice/cli/syntax.hpp>
#include <coppice/kernels/text/names.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace coppice::cli {
namespace {

using Count = Argument::Count;

void declare(CLI::App& app, const Argument& argument) {
    if (argument.placeholder.empty() && argument.names.starts_with('-')) {
        app.add_flag_callback(
            argument.names, [&argument] { argument.take(""); }, argument.help);
        return;
    }
    const auto take_all = [&argument](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) argument.take(value);
        } catch (const std::invalid_argument& error) {
            throw std::invalid_argument(fmt::format(
                "{}: {}", argument.names.substr(0, argument.names.find(',')), error.what()));
        }
        return true;
    };
    CLI::Option* option = app.add_option(argument.names, take_all, argument.help);
    option->type_name(argument.placeholder);
    option->required(argument.count == Count::required || argument.count == Count::at_least_one);
    if (argument.count == Count::optional || argument.count == Count::required) return;
    if (argument.names.starts_with('-')) {
        // One value each time, so that a list cannot swallow the file name after it.
        option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    } else {
        option->expected(1, -1)->allow_extra_args();
    }
}

// CLI11 would only say that an option was not expected.
void check_option_names(const CLI::App& app, const std::vector<std::string>& arguments) {
    std::vector<std::string> known;
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    for (const std::string& argument : arguments) {
        if (argument == "--") return;
        if (argument.starts_with("--"))
            find_name("option", argument.substr(0, argument.find('=')), known);
    }
}

// Not left to CLI11's footer, which newer versions break into lines.
std::string example_of(const Context& context, const Syntax& syntax) {
    const bool has_built_ins = !context.catalogue.suites.empty();
    return fmt::format("Example{}:\n  {} {} {}\n",
                       has_built_ins ? "" : ", from Coppice's own program",
                       has_built_ins ? context.program : "coppice", syntax.name, syntax.example);
}

ExitStatus execute_command(const Context& context, const Syntax& syntax,
                           std::vector<std::string> arguments) {
    const std::string command = fmt::format("{} {}", context.program, syntax.name);
    CLI::App app(syntax.summary, command);
    for (const Argument& argument : syntax.arguments) declare(app, argument);
    if (const auto dashes = std::ranges::find(arguments, "--");
        syntax.after_dashes != nullptr && dashes != arguments.end()) {
        syntax.after_dashes->assign(dashes + 1, arguments.end());
        if (syntax.after_dashes->empty()) throw std::invalid_argument("put a command after --");
        arguments.erase(dashes, arguments.end());
    }
    check_option_names(app, arguments);
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        print(fmt::format("{}\n\n{}", trim(app.help()), example_of(context, syntax)));
        return done;
    } catch (const CLI::ParseError& error) {
        const std::vector<std::string> extra = app.remaining();
        throw std::invalid_argument(fmt::format(
            "{}{}; see '{} --help'",
            extra.empty() ? error.what() : quote(extra.front()) + " was not expected",
            extra.empty() || syntax.after_dashes == nullptr ? "" : " (put -- before a program)",
            command));
    }
    return syntax.execute(context);
}

std::string overview(const Context& context, const std::vector<Syntax>& commands) {
    Rows rows;
    for (const Syntax& syntax : commands) rows.push_back({syntax.name, syntax.summary});
    return fmt::format(
        "Benchmarks backtracking searches, sequential against work stealing.\n\n"
        "Usage: {0} COMMAND [OPTIONS]\n\n{1}\n"
        "'{0} COMMAND --help' gives a command's options and an example, and '{0} --version'\n"
        "the version. Start with '{0} list'.\n",
        context.program, columns(rows, 2));
}

}  // namespace

ExitStatus parse_and_execute(const Context& context, std::vector<std::string> arguments) {
    const std::vector<Syntax> commands = syntax_of_commands();
    if (arguments.empty()) {
        tell(trim(overview(context, commands)));
        return bad_input;
    }
    const std::string first = arguments.front();
    arguments.erase(arguments.begin());
    if (first == "help" && !arguments.empty()) {
        return execute_command(context, find_named("command", arguments.front(), commands),
                               {"--help"});
    }
    if (first == "--help" || first == "-h" || first == "help") {
        print(overview(context, commands));
    } else if (first == "--version") {
        print(fmt::format("coppice {}\n", version_line()));
    } else {
        return execute_command(context, find_named("command", first, commands),
                               std::move(arguments));
    }
    return done;
}

}  // namespace coppice::cli
