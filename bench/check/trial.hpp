// Tries a batch of samples in workers, up to the first that fails.
#pragma once

#include <coppice/bench/check/samples.hpp>
#include <coppice/bench/worker/executor.hpp>

#include <span>

namespace coppice::bench {

struct Finding {
    Sample sample;
    Blame blame;
};

struct Checked {
    std::uint64_t instances = 0;
    std::uint64_t searches = 0;    // that finished
    std::uint64_t unfinished = 0;  // searches that the time limit stopped, which prove nothing
    std::uint64_t spared = 0;      // samples that there was no time for
    std::optional<Finding> finding;
};

struct Trial {
    const Kernel& kernel;
    std::vector<std::string> command;   // the program on trial
    std::vector<std::string> suspects;  // or else the strategies
    std::chrono::nanoseconds time_limit;
    Executor& executor;
    std::vector<std::string> dismissed = {};  // strategies that have failed already
};

// Adds to the tally. A crash or a hang is a finding like any other.
void try_batch(const Trial& trial, std::span<const Sample> samples, Checked& tally);

}  // namespace coppice::bench
