// How a command declares its arguments. Values arrive as text, for Coppice's own strict readers:
// CLI11's would take 010 for 8, and -1 for a huge seed.
#pragma once

#include <coppice/cli/commands.hpp>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace coppice::cli {

struct Argument {
    enum class Count { optional, required, any, at_least_one };

    std::string names;        // "--threads", or "KERNEL" for a positional one
    std::string placeholder;  // for its value; empty for a flag
    std::string help;
    std::function<void(const std::string&)> take;
    Count count = Count::optional;
};

struct Syntax {
    std::string name;
    std::string summary;
    std::string example;  // its arguments
    std::vector<Argument> arguments;
    std::function<ExitStatus(const Context&)> execute;
    std::vector<std::string>* after_dashes = nullptr;  // for the one command that takes a program
};

// Every command, each with fresh options for its arguments to fill.
std::vector<Syntax> syntax_of_commands();

}  // namespace coppice::cli
