#pragma once

#include <coppice/cli/commands.hpp>

#include <string>
#include <vector>

namespace coppice::cli {

// The arguments follow the program's name. Throws std::invalid_argument for bad usage.
ExitStatus parse_and_execute(const Context& context, std::vector<std::string> arguments);

}  // namespace coppice::cli
