// A suite, read and checked against the registry. docs/suites.md describes the format.
#pragma once

#include <coppice/bench/solving/instances.hpp>

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace coppice::bench {

inline constexpr std::uint64_t max_measurements = 1'000'000;
inline constexpr int max_ranks = 4096;
inline constexpr int max_depth = 1'000'000;

// Stands for `"max"` in a list of threads, so that a suite means the same on every machine.
inline constexpr int every_core = 0;

struct Limits {
    std::chrono::nanoseconds time = std::chrono::seconds(10);
    std::optional<std::uint64_t> nodes;
    std::optional<std::uint64_t> memory_bytes;
};

// What a suite sets for all its cases, and each case may set again.
struct Timing {
    std::uint64_t seed = 1;
    int rounds = 3;
    std::chrono::nanoseconds min_time = std::chrono::milliseconds(10);
    Limits limits;
};

struct Program {
    std::string name;
    std::vector<std::string> command;
};

struct FileInstance {
    std::string file;  // relative to the suite
    int position = 0;  // in the file
    std::string text;
};

struct Case {
    std::string name;
    const Entry* entry = nullptr;
    Goal goal = Goal::count;
    Timing timing;

    // Either a family, with `instances` for each of `points`, or files.
    const Family* family = nullptr;
    std::vector<Settings> points;
    std::vector<std::string> swept;
    int instances = 10;
    std::vector<FileInstance> files;

    std::vector<std::string> strategies;
    std::vector<Engine> engines = {Engine::sequential, Engine::steal};
    std::vector<int> threads = {every_core};
    std::vector<int> depths = {Options{}.depth};
    std::vector<int> ranks = {1};
    std::vector<std::string> launcher = {"mpirun", "--bind-to", "none"};
    std::vector<Program> programs;
};

struct SuiteText {
    std::string text;
    std::string source;  // names it in errors; empty for one made of command-line options
    std::string default_name;
    std::filesystem::path folder;  // where its files are, and where its programs run
};

struct Suite {
    std::string name;
    SuiteText origin;
    std::uint64_t seed = 1;  // orders the measurements
    std::vector<Case> cases;
};

// A file, or else a built-in suite of that name.
SuiteText find_suite(const Catalogue& catalogue, const std::string& name);

// A one-case suite, from the values given for some of a case's keys and for its parameters.
using ValuesByName = std::map<std::string, std::vector<std::string>>;
SuiteText one_case_suite(const ValuesByName& keys, const ValuesByName& parameters);

// The result points into the catalogue. Throws std::invalid_argument that names the line.
Suite read_suite(const Catalogue& catalogue, SuiteText origin);

}  // namespace coppice::bench
