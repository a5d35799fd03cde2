// What can be asked of a worker process, and what comes back.
#pragma once

#include <coppice/bench/solving/verify.hpp>
#include <coppice/bench/suite/case.hpp>
#include <coppice/bench/worker/examine_request.hpp>
#include <coppice/bench/worker/instructions.hpp>
#include <coppice/results/model/run.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace coppice::bench {

// What a worker is doing, where its parent needs to know.
struct Step {
    std::uint64_t subject = 0;
    std::string strategy;  // whose fault a failure would be, if anyone's
    std::string what;

    static void fields(auto& self, auto& field) {
        field("subject", self.subject);
        field("strategy", self.strategy);
        field("what", self.what);
    }
};

// The reply to any request whose worker crashed, or was killed at a limit.
struct Failure {
    RecordStatus status = RecordStatus::crash;
    std::string message;
    std::optional<double> seconds;  // the time limit, if that was the cause
    std::optional<std::uint64_t> peak_memory_bytes;
    Step step = {};  // the parent fills it in

    static void fields(auto& self, auto& field) {
        field("status", self.status);
        field("message", self.message);
        field("seconds", self.seconds);
        field("peak_memory_bytes", self.peak_memory_bytes);
        field("step", self.step);
    }
};

template <class T>
using OrFailure = std::variant<T, Failure>;

Measurement measurement_of(const Failure& failure);
Measurement measurement_of(const OrFailure<Measurement>& reply);

struct SearchSpec {
    std::string kernel;
    std::string instance;  // its text
    Goal goal = Goal::count;
    Method method;
    CaseSettings settings;
    std::uint64_t seed = 0;  // for a randomised strategy

    static void fields(auto& self, auto& field) {
        field("kernel", self.kernel);
        field("instance", self.instance);
        field("goal", self.goal);
        field("method", self.method);
        field("settings", self.settings);
        field("seed", self.seed);
    }
};

struct TimeSearch : SearchSpec {
    static constexpr std::string_view name = "time-search";
    using Reply = Measurement;

    std::vector<std::string> others = {};  // instances to search between the repeats of a short one

    static void fields(auto& self, auto& field) {
        SearchSpec::fields(self, field);
        field("others", self.others);
    }
};

// The `what` of a timed search's step, once it has begun on the others. The `subject` is the number
// of the one that it is trying, from 1.
inline constexpr const char* among_others = "among other instances";

// Untimed. Every solution of `all` is given to the verifier.
struct SolveOnce : SearchSpec {
    static constexpr std::string_view name = "solve-once";
    using Reply = Measurement;
};

struct CountDepths : SearchSpec {
    static constexpr std::string_view name = "count-depths";
    using Reply = results::DepthProfile;
};

struct TraceWorkers : SearchSpec {
    static constexpr std::string_view name = "trace-workers";
    using Reply = results::Timeline;
};

// Of a sequential search that is known to finish. Under valgrind, the parent fills in the reply.
struct CountInstructions : SearchSpec {
    static constexpr std::string_view name = "count-instructions";
    using Reply = Measurement;

    InstructionCounter counter = InstructionCounter::hardware;

    static void fields(auto& self, auto& field) {
        SearchSpec::fields(self, field);
        field("counter", self.counter);
    }
};

struct OfferedStrategy {
    std::string kernel;
    std::string name;
    std::vector<Goal> goals;
    Settings options;  // and rules, with their defaults

    static void fields(auto& self, auto& field) {
        field("kernel", self.kernel);
        field("name", self.name);
        field("goals", self.goals);
        field("options", self.options);
    }
};

struct Description {
    results::Build build;
    std::vector<OfferedStrategy> strategies;

    static void fields(auto& self, auto& field) {
        field("build", self.build);
        field("strategies", self.strategies);
    }
};

// The first thing that another build is asked.
struct Describe {
    static constexpr std::string_view name = "describe";
    using Reply = Description;

    CaseSettings settings;  // the defaults

    static void fields(auto& /*self*/, auto& /*field*/) {}
};

struct VerifyAnswer {
    static constexpr std::string_view name = "verify-answer";
    using Reply = Verification;

    std::string kernel;
    std::string instance;  // its text
    Goal goal = Goal::count;
    std::string answer;
    bool is_output = false;  // fresh from an outside program: see `verify_output`
    CaseSettings settings;   // the defaults: a case's limits are for its searches

    static void fields(auto& self, auto& field) {
        field("kernel", self.kernel);
        field("instance", self.instance);
        field("goal", self.goal);
        field("answer", self.answer);
        field("is_output", self.is_output);
    }
};

struct Command {
    std::vector<std::string> words;
    std::string folder = ".";

    static void fields(auto& self, auto& field) {
        field("words", self.words);
        field("folder", self.folder);
    }
};

struct ProgramRuns {
    Measurement measurement;           // with no answer; if stopped, any objective that it printed
    std::vector<std::string> answers;  // each that a repeat gave, once

    static void fields(auto& self, auto& field) {
        field(self.measurement);
        field("answers", self.answers);
    }
};

struct TimeProgram {
    static constexpr std::string_view name = "time-program";
    using Reply = ProgramRuns;

    Command command;
    std::string input;
    CaseSettings settings;
    OutputFormat output = {};
    Goal goal = Goal::count;
    Part part = {};
    std::string no_solution = {};

    static void fields(auto& self, auto& field) {
        field("command", self.command);
        field("input", self.input);
        field("output", self.output);
        field("goal", self.goal);
        field("part", self.part);
        field("no_solution", self.no_solution);
        field("settings", self.settings);
    }
};

struct LaunchRanks {
    static constexpr std::string_view name = "launch-ranks";
    using Reply = Measurement;

    Command launcher;
    int ranks = 1;
    CaseSettings settings;
    std::optional<TimeSearch> search;  // none: only shows that the launcher works

    static void fields(auto& self, auto& field) {
        field("launcher", self.launcher);
        field("ranks", self.ranks);
        field("settings", self.settings);
        field("search", self.search);
    }
};

using Request = std::variant<TimeSearch, SolveOnce, CountDepths, TraceWorkers, VerifyAnswer,
                             TimeProgram, LaunchRanks, Examine, CountInstructions, Describe>;
using Reply = std::variant<Failure, Measurement, Verification, ProgramRuns, results::DepthProfile,
                           results::Timeline, Examined, Description>;

}  // namespace coppice::bench
