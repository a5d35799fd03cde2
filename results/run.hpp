// What a run directory holds, as values. docs/run-format.md describes the files.
#pragma once

#include <coppice/results/record.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace coppice::results {

inline constexpr int format_version = 1;

struct Build {
    std::string version;
    std::string commit;
    std::string compiler;
    std::string flags;
    bool optimised = true;    // false also under a sanitizer
    std::string fingerprint;  // of the program's bytes: tells apart two builds of one commit

    bool operator==(const Build&) const = default;
};

// Holds no host or user name, so that a run can be published as it is.
struct Machine {
    std::string cpu;
    int usable_cores = 1;
    std::uint64_t memory_bytes = 0;
    std::string system;  // "Linux 6.1.0 x86_64"
    std::optional<std::string> governor;
    std::optional<double> load;  // the one-minute load average at the start

    bool operator==(const Machine&) const = default;
};

// One machine's part of a suite. An unsharded run is shard 1 of 1.
struct Shard {
    int index = 1;
    Machine machine;
    std::string started;        // UTC, ISO 8601
    std::uint64_t planned = 0;  // records, if every cell completes

    bool operator==(const Shard&) const = default;
};

struct Case {
    std::string name;
    std::string kernel;
    std::string goal;
    std::string baseline;                 // the kernel's textbook strategy; may not have been run
    std::vector<std::string> strategies;  // those run, in ladder order, then outside programs
    std::vector<std::string> swept;       // the parameters that take several values
    int rounds = 1;

    bool operator==(const Case&) const = default;
};

// run.json
struct Manifest {
    std::string name;
    std::string suite;              // its TOML text
    std::string suite_fingerprint;  // of what it means, instance files included
    std::string command;            // repeats the run
    Build build;
    std::vector<Case> cases;
    int shard_count = 1;
    std::vector<Shard> shards;  // one, except after a merge

    bool operator==(const Manifest&) const = default;
};

// What the default strategy found on an instance, untimed.
struct Reference {
    std::string strategy;
    Status status = Status::complete;
    std::optional<std::uint64_t> solutions;
    std::optional<std::string> answer;
    std::optional<std::int64_t> objective;

    bool operator==(const Reference&) const = default;
};

// instances/NAME.txt holds `text`, and instances/NAME.json the rest.
struct StoredInstance {
    std::string name;  // letters, digits and ".-_" only
    std::string case_name;
    std::string kernel;
    std::optional<std::string> family;
    Parameters parameters;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint64_t> index;
    std::string text;
    Reference reference;

    bool operator==(const StoredInstance&) const = default;
};

// A line of calibration.jsonl.
struct Calibration {
    int shard = 1;
    double unix_time = 0;
    double seconds = 0;                // of one small fixed search
    std::optional<double> other_load;  // cores kept busy by other processes since the last line

    bool operator==(const Calibration&) const = default;
};

struct DepthProfile {
    std::string strategy;
    std::vector<std::uint64_t> nodes;  // by depth, from the root
    bool complete = true;              // false: only the first part of the tree was walked

    bool operator==(const DepthProfile&) const = default;
};

// A worker ran one task from `start` to `end`, in seconds from the start of the search.
struct BusySpan {
    int worker = 0;
    double start = 0;
    double end = 0;
    std::optional<int> from;  // the other worker that handed the task over

    bool operator==(const BusySpan&) const = default;
};

struct Timeline {
    Method method;
    double seconds = 0;
    bool complete = true;
    std::vector<BusySpan> spans;

    bool operator==(const Timeline&) const = default;
};

// profiles/INSTANCE.json: an untimed look at one instance of a case.
struct Profile {
    std::string case_name;
    std::string instance;
    std::vector<DepthProfile> depths;
    std::vector<Timeline> timelines;

    bool operator==(const Profile&) const = default;
};

struct Run {
    Manifest manifest;
    std::vector<Record> records;
    std::vector<Calibration> calibration;
    std::vector<Profile> profiles;
};

}  // namespace coppice::results
