// Carries out a plan into a run directory, or finishes the one that is there.
#pragma once

#include <coppice/bench/suite/plan.hpp>
#include <coppice/results/run.hpp>

#include <filesystem>
#include <functional>
#include <stop_token>

namespace coppice::bench {

struct Progress {
    std::string_view phase;
    std::uint64_t done = 0;
    std::uint64_t total = 0;  // shrinks as cells hit their limits
};

struct Occasion {
    std::filesystem::path directory;
    std::string program;  // this program's name
    std::string command;  // repeats the run
    results::Build build;
    std::stop_token stop;
    std::function<void(const Progress&)> on_progress;
};

// Returns false if the run holds a crash or a wrong answer. Throws Interrupted.
bool carry_out(const Plan& plan, const Occasion& occasion);

// If every search ran right up to its time limit.
double longest_seconds(const Plan& plan);

}  // namespace coppice::bench
