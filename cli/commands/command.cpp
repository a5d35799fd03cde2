#include <coppice/bench/solving/solve.hpp>
#include <coppice/cli/commands/command.hpp>

#include <fmt/ranges.h>

#include <algorithm>

namespace coppice::cli {

CLI::Option* CommandLine::option(const std::string& names, const std::string& placeholder,
                                 const std::string& help,
                                 std::function<void(const std::string&)> take) {
    const auto take_all = [name = split(names, ',').front(),
                           take = std::move(take)](const CLI::results_t& texts) {
        with_context(name, [&] {
            for (const std::string& text : texts) {
                if (text.empty()) throw UserError("expected a value, found an empty one");
                take(text);
            }
        });
        return true;
    };
    return add_option(names, take_all, help)->type_name(placeholder);
}

void CommandLine::flag(const std::string& name, const std::string& help, bool& into) {
    const auto set = [&into] { into = true; };
    add_flag_callback(name, set, help);
}

CLI::Option* CommandLine::values(const std::string& names, const std::string& placeholder,
                                 const std::string& help, std::vector<std::string>& into) {
    return repeatable(option(names, placeholder, help,
                             [&into](const std::string& text) { into.push_back(text); }));
}

// An option takes one value each time, so that a list cannot swallow the file name after it.
CLI::Option* CommandLine::repeatable(CLI::Option* option) {
    if (option->nonpositional())
        return option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    return option->expected(1, -1)->allow_extra_args();
}

void CommandLine::kernel(std::string& into) {
    into = only_kernel.value_or("");
    value("KERNEL", "", "The kernel's name; 'list' shows them all", into)->required(!only_kernel);
}

void CommandLine::run_directory(std::string& into) {
    value("RUN", "", "A run's directory", into)->required();
}

void CommandLine::baseline(std::optional<std::string>& into) {
    value("--baseline", "NAME", "What the others are compared with, such as a strategy or a build",
          into);
}

void CommandLine::metric(const results::Metric*& into) {
    const std::span metrics(results::all_metrics);
    value("--metric", "METRIC", "What to compare: " + choices_help(names_in(metrics), into->name),
          into, row_of("metric", metrics));
}

void CommandLine::goal(std::optional<Goal>& into) {
    value("--goal", "GOAL", choices_help(names_in(all_goals())) + "; default: the kernel's", into,
          bench::parse_goal);
}

void CommandLine::simd(bool& into) {
    value("--simd", "on|off", "Use vector instructions for counting where possible; default: on",
          into, bench::parse_switch);
}

void CommandLine::initial_bound(std::optional<long double>& into) {
    value("--initial-bound", "N", "For the goal best: look only for solutions better than N", into,
          [](const std::string& text) { return parse_objective(text).value; });
}

void CommandLine::assignments(const std::string& name, const std::string& help, Settings& into) {
    repeatable(option(name, "NAME=VALUE", help, [&into](const std::string& assignment) {
        const auto [place, is_new] = into.insert(parse_assignment(assignment));
        if (!is_new) throw UserError("{} is set twice; set it once", quote(place->first));
    }));
}

void CommandLine::json(bool& into) { flag("--json", "Print JSON", into); }

void CommandLine::program_after_dashes(std::vector<std::string>& into) {
    takes_program_ = true;
    const auto dashes = std::ranges::find(arguments_, "--");
    if (dashes == arguments_.end()) return;
    into.assign(dashes + 1, arguments_.end());
    if (into.empty()) throw UserError("put a command after --");
    arguments_.erase(dashes, arguments_.end());
}

void CommandLine::read() {
    // CLI11 would only say that an option was not expected.
    std::vector<std::string> known;
    for (const CLI::Option* declared : get_options()) {
        for (const std::string& name : declared->get_lnames()) known.push_back("--" + name);
    }
    for (const std::string& argument : arguments_) {
        if (argument == "--") break;
        if (argument.starts_with("--")) find_name("option", split(argument, '=').front(), known);
    }
    try {
        std::ranges::reverse(arguments_);
        parse(arguments_);
    } catch (const CLI::Success&) {
        throw;
    } catch (const CLI::ParseError& error) {
        const std::vector<std::string> extra = remaining();
        throw UserError("{}{}; see '{} --help'",
                        extra.empty() ? error.what() : quote(extra.front()) + " was not expected",
                        !extra.empty() && takes_program_ ? " (put -- before a program)" : "",
                        get_name());
    }
}

std::string choices_help(std::vector<std::string> names, std::string_view default_name) {
    for (std::string& name : names) name += name == default_name ? " (default)" : "";
    return fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

}  // namespace coppice::cli
