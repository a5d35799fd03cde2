// Reading a suite. docs/suites.md describes the format.
#pragma once

#include <coppice/bench/suite/case.hpp>

#include <map>
#include <string>
#include <vector>

namespace coppice::bench {

// A file, or else a built-in suite of that name.
SuiteText find_suite(const Registry& registry, const std::string& name);

// A one-case suite, from what was typed after each key's option. `program` holds the words of
// an outside program's command.
using CaseOptions = std::map<std::string, std::vector<std::string>>;
SuiteText one_case_suite(const CaseOptions& options);

// The result points into the registry. Throws UserError that names the line, or the option.
Suite read_suite(const Registry& registry, SuiteText origin);

}  // namespace coppice::bench
