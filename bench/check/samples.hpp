// The generated instances that `check` tries, and what it says of one that fails.
#pragma once

#include <coppice/bench/solving/solve.hpp>

#include <chrono>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace coppice::bench {

struct Sampling {
    std::optional<std::string> family;  // or every family
    Settings settings;                  // or every small size
    std::uint64_t seed = 1;
    std::uint64_t first_index = 0;
    int instances = 8;  // of each family and size
    std::chrono::nanoseconds time_limit = std::chrono::seconds(5);
    std::string program;  // this program's name
    std::stop_token stop;
};

struct Sample {
    Recipe recipe;
    std::string text;
};

struct Finding {
    Sample sample;
    std::string what;
};

struct Checked {
    std::uint64_t instances = 0;
    std::uint64_t searches = 0;
    std::uint64_t unfinished = 0;  // searches that the time limit stopped, which prove nothing
    std::optional<Finding> finding;
};

// From the smallest size up, the families side by side.
std::vector<Sample> samples_of(const Kernel& kernel, const Sampling& sampling);

// Those of them, and more near the defaults, that are plain judge's format; the shortest first.
// Families or sizes that were asked for are taken as they are.
std::vector<Sample> judge_samples_of(const Kernel& kernel, const Sampling& sampling);

}  // namespace coppice::bench
