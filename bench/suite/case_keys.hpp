// The readers of the keys that need one of their own. Each may rely on the keys above it.
#pragma once

#include <coppice/bench/suite/keys.hpp>

namespace coppice::bench {

// Each of the points with each of the values. Throws UserError if that makes too many.
std::vector<Settings> cross(const std::vector<Settings>& points, const std::string& name,
                            const std::vector<std::string>& values);

// Where the instances come from: instance_keys.cpp.
void read_family(const Field& name, CaseDraft& into);
void read_sweep(const Field& set, CaseDraft& into);
void read_instance_count(const Field& count, CaseDraft& into);
void read_files(const Field& patterns, CaseDraft& into);
void read_known(const Field& answers, CaseDraft& into);

// The goal, and the methods that are run: case_keys.cpp.
void read_kernel(const Field& name, CaseDraft& into);
void read_name(const Field& name, CaseDraft& into);
void read_goal(const Field& name, CaseDraft& into);
void read_strategies(const Field& names, CaseDraft& into);
void read_engines(const Field& names, CaseDraft& into);
void read_launcher(const Field& command, CaseDraft& into);
void read_programs(const Field& tables, CaseDraft& into);
void read_baseline(const Field& name, CaseDraft& into);

// With which rules and options: option_keys.cpp.
void read_options(const Field& table, CaseDraft& into);
void read_ablate(const Field& state, CaseDraft& into);

}  // namespace coppice::bench
