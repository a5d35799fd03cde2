// What a run records of this machine and this program.
#pragma once

#include <coppice/results/model/run.hpp>

#include <string>
#include <string_view>

namespace coppice::bench {

// From a file in the form of /proc/cpuinfo.
std::optional<std::string> cpu_named_in(const std::filesystem::path& cpuinfo);

results::Machine describe_machine();

// The host is the code that registered the kernels. If it is a user's, it has a `host_compiler`.
results::Build describe_build(bool host_is_optimised, std::string_view host_compiler);

// "1.0.0 (commit 0123abc)"
std::string version_line();

}  // namespace coppice::bench
