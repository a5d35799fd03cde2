// A suite, read and checked against the registry. keys.cpp says how each part is read.
#pragma once

#include <coppice/bench/solving/output.hpp>
#include <coppice/bench/solving/solve.hpp>

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace coppice::bench {

inline constexpr std::uint64_t max_measurements = 1'000'000;
inline constexpr int max_rounds = 10'000;
inline constexpr int max_depth = 1'000'000;

// Stands for every usable core, so that a suite means the same on every machine.
inline constexpr std::string_view every_core = "max";

// What a suite sets for all its cases, and each case may set again. Workers get all of it.
struct CaseSettings {
    std::uint64_t seed = 1;
    int rounds = 3;
    std::chrono::nanoseconds min_time = std::chrono::milliseconds(10);
    std::chrono::nanoseconds time_limit = std::chrono::seconds(10);
    std::optional<std::uint64_t> node_limit;
    std::optional<std::uint64_t> memory_limit;
    bool reference = true;  // whether each instance is first solved untimed
    bool profile = true;    // whether depths, rules and workers are profiled, untimed
};

// The values that one setting of the case's methods takes, on the engines that have it.
struct MethodSweep {
    std::string setting;
    std::vector<std::string> values;
    bool EngineTraits::*applies = nullptr;  // null: on every engine

    bool applies_to(Engine engine) const { return !applies || traits_of(engine).*applies; }
};

struct Program {
    enum class Input { judge, original, path };

    std::string name;
    std::vector<std::string> command;
    Input input = Input::judge;
    OutputFormat output = {};
    std::string extension = ".txt";  // of the file that a generated instance is given as
};

// Another build, as far as it can run a case.
struct Rival {
    std::string build;
    std::map<std::string, Settings> strategies;  // each with the defaults of its options there
};

struct FileInstance {
    std::string file;  // relative to the suite
    int position = 0;  // in the file
    std::string text;
    int of = 1;  // instances in the file
};

struct Case {
    std::string name;
    const Kernel* kernel = nullptr;
    Goal goal = Goal::count;
    CaseSettings settings;

    // Either a family, with `instances` for each of `points`, or files.
    const Family* family = nullptr;
    std::vector<Settings> points;
    std::vector<std::string> swept;
    int instances = 0;
    std::vector<FileInstance> files;
    Settings known;  // answers, by `FileInstance::file`

    std::vector<std::string> strategies;
    std::map<std::string, std::vector<Settings>> variants;  // by strategy: see `variants_of`
    std::vector<Engine> engines;
    std::vector<MethodSweep> sweeps;
    std::vector<std::string> launcher = {"mpirun", "--bind-to", "none"};
    std::vector<Program> programs;
    std::optional<std::string> baseline;  // one of the strategies or programs
    std::vector<Rival> rivals;

    std::size_t instance_count() const { return points.size() * instances + files.size(); }

    // Of a case that has a family.
    Recipe recipe(std::size_t ordinal) const {
        return {family, points[ordinal / instances], settings.seed, ordinal % instances};
    }

    // The values of its rules and options that the case sets for a strategy, one set for each
    // method.
    std::vector<Settings> variants_of(const std::string& strategy) const;

    // Strategy by strategy, each method followed by its copy for each rival; then the programs.
    // `cores` takes the place of `every_core`.
    std::vector<Method> methods(int cores) const;

    // The method as it is sent to its build, without the options that the build lacks.
    Method as_known_to_build(const Method& method) const;

    // An upper bound on this build's measurements. As a real number, it cannot overflow.
    double most_measurements() const;
};

struct SuiteText {
    std::string text;
    std::optional<std::string> source;  // names it in errors; none for command-line options
    std::string default_name;
    std::filesystem::path folder;  // where its files are, and where its programs run
};

struct Suite {
    std::string name;
    SuiteText origin;
    std::uint64_t seed = 1;  // orders the measurements
    std::vector<Case> cases;
};

}  // namespace coppice::bench
