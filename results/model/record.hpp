// A line of records.jsonl. Each `fields` lists what is stored, in order: see base/json.hpp.
#pragma once

#include <coppice/results/model/answers.hpp>
#include <coppice/results/model/method.hpp>
#include <coppice/results/model/status.hpp>

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace coppice::results {

// Names one measurement of a run. Without the round, it names a cell.
struct Key {
    std::string case_name;
    std::string instance;
    Method method;
    int round = 1;

    bool operator==(const Key&) const = default;
    // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm of clang-tidy 14
    auto operator<=>(const Key&) const = default;

    static void fields(auto& self, auto& field) {
        field("case", self.case_name);
        field("instance", self.instance);
        field(self.method);
        field("round", self.round);
    }
};

// What shows that an answer is right: the kernel's verifier, an answer known beforehand, or another
// strategy that gives the same.
enum class Voucher { nothing, verifier, known, strategy };

// A long search is timed once. A short one is timed fresh, among other instances; or else it is
// just repeated, which trains the branch predictor and makes it seem faster than it is.
enum class TimedAs { once, fresh, repeated };

struct Improvement {
    double seconds = 0;  // since the search began
    ObjectiveValue objective;

    bool operator==(const Improvement&) const = default;

    static void fields(auto& self, auto& field) {
        field("seconds", self.seconds);
        field("objective", self.objective);
    }
};

// What a search found, and what it cost.
struct Measurement {
    RecordStatus status = RecordStatus::complete;
    std::optional<WideCount> solutions;
    std::optional<std::string> answer;
    std::optional<ObjectiveValue> objective;
    std::optional<std::uint64_t> iterations;
    // At a limit, how long the search ran: a lower bound.
    std::optional<double> seconds;
    std::optional<double> cpu_seconds;
    std::optional<std::uint64_t> nodes;
    std::optional<std::uint64_t> tasks;
    std::optional<int> threads_used;
    std::optional<std::uint64_t> peak_memory_bytes;
    std::optional<std::string> message;  // why it failed, or what it contradicts
    std::uint64_t proven = 0;            // how many different solutions of it the verifier accepted
    bool nodes_repeat = false;           // the same search, if complete, must enter as many again
    std::optional<bool> minimise;        // whether a lower objective is better
    std::optional<int> hosts;            // that the ranks ran on
    std::optional<std::string> vector_path;  // "avx2", "portable" or "scalar"
    std::vector<Improvement> improvements = {};
    // Of an outside program.
    std::optional<double> start_up_seconds;
    std::optional<int> instances_in_input;  // if it was given a whole file of several
    std::optional<Settings> program_files;  // fingerprints of those that its command names
    // With --metric instructions: counted in one extra search, and shared by all the rounds.
    std::optional<std::uint64_t> instructions;
    // Of a strategy.
    std::optional<TimedAs> timed;
    std::optional<double> set_up_seconds;      // of `seconds`, the part that made the problem
    std::optional<std::uint64_t> table_bytes;  // if it merged states
    std::optional<std::vector<Pass>> passes;
    std::optional<std::uint64_t> solver_seed;  // if it is randomised

    // The ruling, which also sets `message`. It is made anew whenever a run is read.
    Voucher vouched_by = Voucher::nothing;
    bool disputed = false;  // another search contradicts it, and nothing says who is right
    std::optional<RecordStatus> ended;  // its own status, if the ruling made that `wrong_answer`

    bool is_complete() const { return status == RecordStatus::complete; }
    RecordStatus own_status() const { return ended.value_or(status); }
    bool is_verified() const { return vouched_by != Voucher::nothing; }
    bool is_wrong_or_disputed() const { return status == RecordStatus::wrong_answer || disputed; }
    bool has_exact_nodes() const { return is_complete() && nodes_repeat && !solver_seed; }
    // The rounds of a randomised strategy are a sample, so the next may well finish.
    bool ends_its_cell() const {
        return !is_complete() && !(solver_seed && outcome_of(status) == Outcome::stopped);
    }
    bool ran_on_vectors() const { return vector_path && vector_path != "scalar"; }
    bool operator==(const Measurement&) const = default;

    static void fields(auto& self, auto& field) {
        field("status", self.status);
        field("solutions", self.solutions);
        field("answer", self.answer);
        field("objective", self.objective);
        if constexpr (std::is_const_v<std::remove_reference_t<decltype(self)>>) {
            field("verified", self.is_verified());
        }
        field("iterations", self.iterations);
        field("seconds", self.seconds);
        field("cpu_seconds", self.cpu_seconds);
        field("nodes", self.nodes);
        field("tasks", self.tasks);
        field("threads_used", self.threads_used);
        field("peak_memory_bytes", self.peak_memory_bytes);
        field("message", self.message);
        field("vouched_by", self.vouched_by);
        field("disputed", self.disputed);
        field("minimise", self.minimise);
        field("hosts", self.hosts);
        field("vector_path", self.vector_path);
        field("improvements", self.improvements);
        field("start_up_seconds", self.start_up_seconds);
        field("instances_in_input", self.instances_in_input);
        field("instructions", self.instructions);
        field("proven", self.proven);
        field("nodes_repeat", self.nodes_repeat);
        field("program_files", self.program_files);
        field("ended", self.ended);
        field("timed", self.timed);
        field("set_up_seconds", self.set_up_seconds);
        field("table_bytes", self.table_bytes);
        field("passes", self.passes);
        field("solver_seed", self.solver_seed);
    }
};

// What kind of instance was searched, and for what.
struct Workload {
    std::string kernel;
    std::optional<std::string> family;  // none for an instance from a file
    Settings parameters;
    Goal goal = Goal::count;

    bool operator==(const Workload&) const = default;

    static void fields(auto& self, auto& field) {
        field("kernel", self.kernel);
        field("family", self.family);
        field("parameters", self.parameters);
        field("goal", self.goal);
    }
};

struct Record : Key, Workload, Measurement {
    std::optional<std::string> file = std::nullopt;  // that the instance is from
    std::optional<int> sitting = std::nullopt;       // from 2, in a run that was extended

    const Key& key() const { return *this; }
    bool operator==(const Record&) const = default;

    static void fields(auto& self, auto& field) {
        Key::fields(self, field);
        Workload::fields(self, field);
        Measurement::fields(self, field);
        field("file", self.file);
        field("sitting", self.sitting);
    }
};

}  // namespace coppice::results
