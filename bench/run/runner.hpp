// Runs a plan into a run directory, or finishes the one that is there.
#pragma once

#include <coppice/bench/suite/plan.hpp>
#include <coppice/bench/worker/executor.hpp>

#include <filesystem>
#include <functional>

namespace coppice::bench {

struct Progress {
    std::string_view phase;
    std::uint64_t done = 0;
    std::uint64_t total = 0;  // shrinks as cells hit their limits
};

using OnProgress = std::function<void(const Progress&)>;

struct RunContext {
    std::filesystem::path directory;
    std::string program;  // this program's name
    std::string command;  // repeats the run
    results::Build build;
    OnProgress on_progress = [](const Progress&) {};
    bool extends = false;  // a run of another suite or build, if that is what the directory holds
    std::vector<results::OtherBuild> other_builds = {};
    std::optional<results::StoppingRule> stopping_rule = std::nullopt;
    std::optional<InstructionCounter> counter = std::nullopt;
};

// Returns false if the run holds a crash, a wrong answer or a dispute. Throws Interrupted.
bool run_plan(const Plan& plan, const RunContext& context, Executor& executor);

// If every search ran right up to its time limit.
double longest_seconds(const Plan& plan);

}  // namespace coppice::bench
