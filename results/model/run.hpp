// What a run directory holds, as values. docs/formats.md describes the files.
#pragma once

#include <coppice/results/model/profile.hpp>
#include <coppice/results/model/record.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace coppice::results {

inline constexpr int max_shards = 100'000;

struct Build {
    std::string version;
    std::string commit;
    std::string compiler;
    std::string flags;
    bool optimised = true;    // false also under a sanitizer
    std::string fingerprint;  // of the program's bytes: tells apart two builds of one commit

    bool operator==(const Build&) const = default;

    static void fields(auto& self, auto& field) {
        field("version", self.version);
        field("commit", self.commit);
        field("compiler", self.compiler);
        field("flags", self.flags);
        field("optimised", self.optimised);
        field("fingerprint", self.fingerprint);
    }
};

// One that was raced against the build that made the run.
struct OtherBuild {
    std::string name;  // as its records have it
    Build build;
    std::vector<std::string> mismatches;  // a sentence for each strategy or option that differs

    bool operator==(const OtherBuild&) const = default;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("build", self.build);
        field("mismatches", self.mismatches);
    }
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

    static void fields(auto& self, auto& field) {
        field("cpu", self.cpu);
        field("usable_cores", self.usable_cores);
        field("memory_bytes", self.memory_bytes);
        field("system", self.system);
        field("governor", self.governor);
        field("load", self.load);
    }
};

// One machine's part of a suite. An unsharded run is shard 1 of 1.
struct Shard {
    int index = 1;
    Machine machine;
    std::string started;        // UTC, ISO 8601
    std::uint64_t planned = 0;  // records, if every cell completes

    bool operator==(const Shard&) const = default;

    static void fields(auto& self, auto& field) {
        field("index", self.index);
        field("started", self.started);
        field("planned", self.planned);
        field("machine", self.machine);
    }
};

// Of a strategy, or of one of its rules or options, in its author's words.
struct Idea {
    std::string strategy;
    std::optional<std::string> option;
    std::string text;

    bool operator==(const Idea&) const = default;

    static void fields(auto& self, auto& field) {
        field("strategy", self.strategy);
        field("option", self.option);
        field("text", self.text);
    }
};

// What a run keeps of one of its suite's cases.
struct CaseInfo {
    std::string name;
    std::string kernel;
    Goal goal = Goal::count;
    std::string baseline;                 // the suite's, or the textbook one; may not have been run
    std::vector<std::string> strategies;  // those run, in ladder order, then outside programs
    std::vector<std::string> swept;       // the parameters that take several values
    int rounds = 1;
    std::vector<Idea> ideas = {};
    double time_limit = 0;  // in seconds; 0 if it is not known
    Settings known = {};    // answers, by file
    // Fingerprints of its limits and of each outside program, which an extension may not change.
    Settings conditions = {};

    bool operator==(const CaseInfo&) const = default;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("kernel", self.kernel);
        field("goal", self.goal);
        field("baseline", self.baseline);
        field("strategies", self.strategies);
        field("swept", self.swept);
        field("rounds", self.rounds);
        field("ideas", self.ideas);
        field("time_limit", self.time_limit);
        field("known", self.known);
        field("conditions", self.conditions);
    }
};

// What a run was before it was extended.
struct Sitting {
    std::string command;
    std::string suite;
    Build build;
    std::string started;

    bool operator==(const Sitting&) const = default;

    static void fields(auto& self, auto& field) {
        field("command", self.command);
        field("suite", self.suite);
        field("build", self.build);
        field("started", self.started);
    }
};

// When to stop adding rounds to those that the suite plans.
struct StoppingRule {
    std::optional<double> precision;  // 0.02 for intervals of ±2%; none: the budget alone decides
    double budget_seconds = 0;
    std::string metric;  // of those intervals

    bool operator==(const StoppingRule&) const = default;

    static void fields(auto& self, auto& field) {
        field("precision", self.precision);
        field("budget_seconds", self.budget_seconds);
        field("metric", self.metric);
    }
};

// run.json, after its format.
struct Manifest {
    std::string name;
    std::string suite;              // its TOML text
    std::string suite_fingerprint;  // of what it means, instance files included
    std::string command;            // repeats the run
    Build build;
    std::vector<CaseInfo> cases;
    int shard_count = 1;
    std::vector<Shard> shards;  // one, except after a merge
    std::vector<Sitting> earlier_sittings = {};
    std::vector<OtherBuild> other_builds = {};  // the first is the baseline
    std::optional<StoppingRule> stopping_rule = std::nullopt;
    std::optional<std::string> instruction_counter = std::nullopt;  // "hardware" or "valgrind"

    // As the records of the present sitting have it.
    std::optional<int> sitting() const {
        if (earlier_sittings.empty()) return std::nullopt;
        return static_cast<int>(earlier_sittings.size()) + 1;
    }
    std::vector<int> missing_shards() const;
    bool is_race() const { return !other_builds.empty(); }
    bool operator==(const Manifest&) const = default;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("command", self.command);
        field("suite", self.suite);
        field("suite_fingerprint", self.suite_fingerprint);
        field("build", self.build);
        field("shard_count", self.shard_count);
        field("shards", self.shards);
        field("cases", self.cases);
        field("earlier_sittings", self.earlier_sittings);
        field("other_builds", self.other_builds);
        field("stopping_rule", self.stopping_rule);
        field("instruction_counter", self.instruction_counter);
    }
};

// Makes another build the baseline of the builds, or a strategy that of every case that ran it.
// Throws UserError if there is neither by that name.
void choose_baseline(Manifest& manifest, const std::string& name);

// What must be the same before the records of two runs can be taken for one run's. Each names the
// first thing that differs, as "another build (commit "a", not "b")".
std::optional<std::string> suite_or_build_difference(const Manifest& found, const Manifest& wanted);
std::optional<std::string> machine_difference(const Machine& found, const Machine& wanted);

// What a strategy found on an instance, untimed.
struct Reference : Measurement {
    Method method;
    std::optional<int> sitting = std::nullopt;

    bool operator==(const Reference&) const = default;

    static void fields(auto& self, auto& field) {
        field(self.method);
        Measurement::fields(self, field);
        field("sitting", self.sitting);
    }
};

// What the kernel, the family and the suite say of an instance before any search does.
struct Promises {
    std::string baseline;             // the strategy that prunes least
    bool verifies_objective = false;  // the kernel works out what a solution is worth
    bool has_one_first = false;       // every strategy finds the same `first`
    bool judge_wants_first = false;   // and an outside program must find it too
    std::optional<bool> solvable;
    std::optional<KnownAnswer> known;

    bool operator==(const Promises&) const = default;

    static void fields(auto& self, auto& field) {
        field("known", self.known);
        field("solvable", self.solvable);
        field("baseline", self.baseline);
        field("verifies_objective", self.verifies_objective);
        field("has_one_first", self.has_one_first);
        field("judge_wants_first", self.judge_wants_first);
    }
};

// instances/NAME.txt holds `text`, and instances/NAME.json the rest.
struct StoredInstance {
    std::string name;  // letters, digits and ".-_" only
    std::string case_name;
    std::string kernel;
    std::optional<std::string> family;
    Settings parameters;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint64_t> index;
    std::string text;
    std::string text_fingerprint;  // by which a resume finds that the text was damaged
    Promises promises;
    std::vector<Reference> references;

    bool operator==(const StoredInstance&) const = default;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("case", self.case_name);
        field("kernel", self.kernel);
        field("family", self.family);
        field("parameters", self.parameters);
        field("seed", self.seed);
        field("index", self.index);
        field("text_fingerprint", self.text_fingerprint);
        field(self.promises);
        field("references", self.references);
    }
};

// A line of calibration.jsonl.
struct Calibration {
    int shard = 1;
    double unix_time = 0;
    double seconds = 0;                // of one small fixed search
    std::optional<double> other_load;  // cores kept busy by other processes since the last line
    std::optional<int> sitting = std::nullopt;

    bool operator==(const Calibration&) const = default;

    static void fields(auto& self, auto& field) {
        field("shard", self.shard);
        field("unix_time", self.unix_time);
        field("seconds", self.seconds);
        field("other_load", self.other_load);
        field("sitting", self.sitting);
    }
};

struct Run {
    Manifest manifest;
    std::vector<Record> records;
    std::vector<Calibration> calibration;
    std::vector<Profile> profiles;
    std::map<std::string, StoredInstance> instances;  // by name; read without their texts
    std::map<std::string, std::size_t> text_hashes;   // by instance, without its comments
};

}  // namespace coppice::results
