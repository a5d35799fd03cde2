// A command is one function: it declares its options, calls `read`, and does its work.
#pragma once

#include <coppice/base/error.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/text.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/cli/context.hpp>
#include <coppice/results/model/metric.hpp>

#include <CLI/CLI.hpp>

#include <concepts>
#include <functional>
#include <string>
#include <vector>

namespace coppice::cli {

// Values go as text to Coppice's own strict parsers: CLI11's would take 010 for 8, and -1 for a
// huge seed.
class CommandLine : public CLI::App {
public:
    CommandLine(const std::string& summary, const std::string& command,
                std::vector<std::string> arguments, std::optional<std::string> only)
        : App(summary, command), only_kernel(std::move(only)), arguments_(std::move(arguments)) {}

    // A program with one kernel need not be told its name.
    const std::optional<std::string> only_kernel;

    // `names` is "--threads", or "KERNEL" for a positional argument. `take` gets each value.
    CLI::Option* option(const std::string& names, const std::string& placeholder,
                        const std::string& help, std::function<void(const std::string&)> take);

    template <class Value, std::invocable<const std::string&> Parse = std::identity>
    CLI::Option* value(const std::string& names, const std::string& placeholder,
                       const std::string& help, Value& into, Parse convert = {}) {
        return option(names, placeholder, help,
                      [&into, convert](const std::string& text) { into = convert(text); });
    }

    void flag(const std::string& name, const std::string& help, bool& into);

    // These may be given several times.
    CLI::Option* values(const std::string& names, const std::string& placeholder,
                        const std::string& help, std::vector<std::string>& into);
    static CLI::Option* repeatable(CLI::Option* option);

    // What many commands take.
    void kernel(std::string& into);
    void run_directory(std::string& into);
    void baseline(std::optional<std::string>& into);
    void metric(const results::Metric*& into);
    void goal(std::optional<Goal>& into);
    void simd(bool& into);
    void initial_bound(std::optional<long double>& into);
    void assignments(const std::string& name, const std::string& help, Settings& into);
    void json(bool& into);
    void program_after_dashes(std::vector<std::string>& into);

    // Throws UserError, or CLI::CallForHelp.
    void read();

private:
    std::vector<std::string> arguments_;
    bool takes_program_ = false;
};

// Gives a pointer to the row of that name. The table must outlive it.
auto row_of(std::string_view what, std::ranges::view auto table) {
    return [=](const std::string& name) { return &find_named(what, name, table); };
}

// "text (default), markdown, csv or json"
std::string choices_help(std::vector<std::string> names, std::string_view default_name = "");

struct Command {
    std::string_view name;
    std::string_view summary;
    std::string_view example;  // its arguments
    ExitStatus (*run)(const Context& context, CommandLine& line);
};

extern const Command list_command, solve_command, generate_command, check_command, estimate_command,
    predict_command, run_command, compare_command, plot_command, report_command, export_command,
    replay_command, merge_command;

}  // namespace coppice::cli
