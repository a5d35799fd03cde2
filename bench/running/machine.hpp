// What Linux says of this machine, this process and this program.
#pragma once

#include <coppice/results/run.hpp>

#include <sys/resource.h>

#include <cstdint>
#include <optional>

namespace coppice::bench {

results::Machine describe_machine();

// `host_is_optimised` is of the code that registered the puzzles, which may be a user's.
results::Build describe_build(bool host_is_optimised);

// "1.0.0 (commit 0123abc)"
std::string version_line();

double cpu_seconds_of(const rusage& usage);

// Since boot, on the cores that this process may use, by all but it and its finished children.
double others_cpu_seconds();

// Since boot.
std::uint64_t out_of_memory_kills();

// Of this process since its exec. What wait4 reports would count the parent's memory too.
std::optional<std::uint64_t> peak_memory_bytes();

}  // namespace coppice::bench
