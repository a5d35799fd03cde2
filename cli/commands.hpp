// Each command is a plain function of its options, which gives the exit status.
#pragma once

#include <coppice/bench/suite/plan.hpp>
#include <coppice/results/compare.hpp>
#include <coppice/results/plot.hpp>

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace coppice::cli {

using namespace bench;

enum ExitStatus { done = 0, finding = 1, bad_input = 2, at_limit = 3, interrupted = 130 };

struct Context {
    const Catalogue& catalogue;
    std::string program;  // this program's name, for commands that it prints
    bool host_is_optimised = true;
    std::stop_token stop;
};

struct GeneratorOptions {
    std::optional<std::string> family;
    Settings settings;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint64_t> index;
};

// The instance comes from the file; or from the generator, if it has any option; or from standard
// input.
struct InputOptions {
    std::string kernel;
    std::optional<std::string> file;
    GeneratorOptions generator;
};

struct ListOptions {
    std::optional<std::string> kernel;
    bool json = false;
};

struct SolveOptions {
    InputOptions input;
    std::optional<Goal> goal;
    std::optional<std::string> strategy;
    Engine engine = Options{}.engine;
    std::optional<int> threads;
    std::optional<int> depth;
    std::optional<std::chrono::nanoseconds> time_limit;
    std::optional<std::uint64_t> node_limit;
    bool json = false;
};

struct GenerateOptions {
    std::string kernel;
    GeneratorOptions generator;
    int instances = 1;
    std::optional<std::string> out;
};

struct CheckOptions {
    std::optional<std::string> kernel;
    GeneratorOptions generator;
    std::optional<int> instances;
    std::optional<std::chrono::nanoseconds> time_limit;
    std::vector<std::string> command;
};

struct EstimateOptions {
    InputOptions input;
    std::optional<std::string> strategy;
    std::chrono::nanoseconds budget = std::chrono::seconds(1);
    bool json = false;
};

struct PredictOptions {
    InputOptions input;
    std::optional<Goal> goal;
    std::optional<std::string> strategy;
    std::vector<int> workers;
    bool json = false;
};

struct RunOptions {
    std::optional<std::string> suite;
    ValuesByName keys;  // of the one case, when there is no suite
    ValuesByName parameters;
    std::optional<std::string> out;
    ShardChoice shard;
    bool dry_run = false;
};

struct CompareOptions {
    std::vector<std::string> runs;
    results::CompareOptions table;
    std::optional<double> tolerance;
};

struct PlotOptions {
    std::string run;
    results::PlotOptions plots;
};

struct ReportOptions {
    std::string run;
};

struct ExportOptions {
    enum class Format { csv, gbench };

    std::string run;
    Format format = Format::csv;
};

struct ReplayOptions {
    std::string run;
};

struct MergeOptions {
    std::vector<std::string> runs;
    std::string out;
};

ExitStatus execute(const Context& context, const ListOptions& options);
ExitStatus execute(const Context& context, const SolveOptions& options);
ExitStatus execute(const Context& context, const GenerateOptions& options);
ExitStatus execute(const Context& context, const CheckOptions& options);
ExitStatus execute(const Context& context, const EstimateOptions& options);
ExitStatus execute(const Context& context, const PredictOptions& options);
ExitStatus execute(const Context& context, const RunOptions& options);
ExitStatus execute(const Context& context, const CompareOptions& options);
ExitStatus execute(const Context& context, const PlotOptions& options);
ExitStatus execute(const Context& context, const ReportOptions& options);
ExitStatus execute(const Context& context, const ExportOptions& options);
ExitStatus execute(const Context& context, const ReplayOptions& options);
ExitStatus execute(const Context& context, const MergeOptions& options);

}  // namespace coppice::cli
