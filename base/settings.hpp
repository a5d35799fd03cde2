#pragma once

#include <map>
#include <string>

namespace coppice {

// Values by name, each spelt as on the command line.
using Settings = std::map<std::string, std::string>;

}  // namespace coppice
