// The instances that `check` tries.
#pragma once

#include <coppice/bench/solving/solve.hpp>

#include <chrono>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace coppice::bench {

struct Sampling {
    std::vector<std::string> files;     // paths or patterns, or "-"; with none, it generates
    std::optional<std::string> family;  // or every family
    Settings settings;                  // or every small size
    std::uint64_t seed = 1;
    std::uint64_t first_index = 0;
    std::optional<int> instances;  // of each family and size
    std::chrono::nanoseconds time_limit = std::chrono::seconds(5);
    std::string program;  // this program's name
    std::stop_token stop;
};

struct Sample {
    std::string text;
    std::optional<Recipe> recipe;  // if a family made it
    std::string file;              // if it came from one
    bool needs_solution = false;   // a program is not asked unless it has one
    bool is_extra = false;         // skipped if the check is running out of time
};

// From the smallest size up, the families side by side.
std::vector<Sample> samples_of(const Kernel& kernel, const Sampling& sampling);

// For a program: the judge's tests, unless the kernel has no judge or other instances are asked
// for.
std::vector<Sample> program_samples_of(const Kernel& kernel, const Sampling& sampling);

// What the kernel's shrinker makes of it. A sample within the judge's limits stays within them if
// it is `for_program`.
std::vector<Sample> simpler_samples(const Kernel& kernel, const Sample& sample, bool for_program);

}  // namespace coppice::bench
