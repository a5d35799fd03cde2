// What every command is given, and what it gives back.
#pragma once

#include <coppice/bench/registry.hpp>

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace coppice::cli {

enum class ExitStatus {
    done = 0,
    finding = 1,
    bad_input = 2,
    at_limit = 3,
    undecided = 4,
    our_bug = 70,
    interrupted = 130
};

struct Context {
    const Registry& registry;
    std::string program;  // this program's name, for commands that it prints
    bool host_is_optimised = true;
    std::stop_token stop;
    std::string host_compiler;              // empty if the program has only the built-in kernels
    std::function<void()> allow_slow_stop;  // see Interrupts
};

// Runs the command that the first argument names. Throws UserError for bad usage.
ExitStatus dispatch(const Context& context, std::vector<std::string> arguments);

}  // namespace coppice::cli
