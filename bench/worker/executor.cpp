// The parent's side: a worker process for each request.
#include <coppice/bench/worker/attempts.hpp>
#include <coppice/bench/worker/executor.hpp>
#include <coppice/bench/worker/processes.hpp>
#include <coppice/bench/worker/protocol.hpp>

#include <fcntl.h>

#include <algorithm>
#include <cerrno>

namespace coppice::bench {
namespace {

const CaseSettings& settings_of(const Request& request) {
    return *std::visit([](const auto& one) { return &one.settings; }, request);
}

std::string build_of(const Request& request) {
    const auto of_one = []<class Kind>(const Kind& one) -> std::string {
        if constexpr (std::derived_from<Kind, SearchSpec>) return one.method.build();
        if constexpr (std::same_as<Kind, LaunchRanks>) {
            if (one.search) return one.search->method.build();
        }
        return results::this_build;
    };
    return std::visit(of_one, request);
}

Launch worker_for(const Request& request, const std::filesystem::path& program) {
    Launch launch{.executable = program,
                  .arguments = {program_invocation_name, std::string(worker_command)},
                  .input = encode(request),
                  .output_descriptor = worker_channel};
    expect_steps(launch, settings_of(request));
    // Counting runs the search twice: once to warm up, and once under the counter.
    if (holds_alternative<CountInstructions>(request)) launch.time_limit *= 2;
    return launch;
}

// The worker does the work itself.
Attempt ask_worker(Launch launch, Listener& listener, const std::stop_token& stop) {
    const CaseSettings& settings = settings_of(listener.request);
    launch.memory_limit = settings.memory_limit;
    launch.samples_descendants = true;
    const Exit exit = listener.run(launch, stop);
    if (was_ended_from_outside(exit)) {
        throw std::runtime_error("a worker process was ended from outside: " + describe(exit));
    }
    Attempt attempt = outcome_of(exit, listener, settings);
    auto* measured = std::get_if<Measurement>(&attempt.reply);
    // The samples of a short search would mostly be of the other instances.
    if (measured && measured->peak_memory_bytes && measured->timed != results::TimedAs::fresh) {
        measured->peak_memory_bytes =
            std::max(*measured->peak_memory_bytes, exit.sampled_memory_bytes);
    }
    return attempt;
}

// valgrind has memory of its own, so no limit on that applies.
Attempt ask_under_valgrind(Launch launch, Listener& listener, const std::stop_token& stop) {
    const TemporaryFile profile("");
    const File program(launch.executable, O_RDONLY);  // to valgrind, `this_program` is valgrind
    launch.executable = program.lasting_path();
    const Exit exit = listener.run(under_valgrind(launch, profile.path()), stop);
    Attempt attempt = outcome_of(exit, listener, settings_of(listener.request));
    if (auto* measured = std::get_if<Measurement>(&attempt.reply)) {
        measured->instructions = instructions_in(profile.path());
    }
    return attempt;
}

// The worker only watches a program or a launcher, so its own failure is never a result.
Attempt ask_supervisor(Launch launch, Listener& listener, const std::stop_token& stop) {
    // A last resort, well beyond the limits that the worker itself applies.
    launch.time_limit = 3 * (launch.time_limit + launch.start_limit);
    launch.grace = std::chrono::milliseconds(400);
    launch.hidden_variables.clear();  // an outside program may have a use for them
    const Exit exit = listener.run(launch, stop);
    if (exit.succeeded() && listener.reply) return {std::move(*listener.reply)};
    throw std::runtime_error("a worker process failed: " + describe(exit));
}

// Memory is looked at only now and then, so a short peak shows only afterwards.
Reply within_memory(Reply reply, const CaseSettings& settings) {
    const auto* runs = std::get_if<ProgramRuns>(&reply);
    const Measurement* measured = runs ? &runs->measurement : std::get_if<Measurement>(&reply);
    if (!measured || !settings.memory_limit ||
        measured->peak_memory_bytes <= settings.memory_limit) {
        return reply;
    }
    return Failure{RecordStatus::memory_limit, "it used more memory than the limit", std::nullopt,
                   measured->peak_memory_bytes};
}

}  // namespace

std::chrono::nanoseconds longest_time(const CaseSettings& settings) {
    // A search that takes nearly `min_time` is repeated a few times.
    return settings.time_limit + 5 * settings.min_time;
}

std::filesystem::path ProcessExecutor::program_for(const Request& request) const {
    const std::string build = build_of(request);
    if (build == results::this_build) return this_program;
    return std::ranges::find(*others_, build, &BuildFile::name)->executable();
}

Reply ProcessExecutor::execute(const Request& request) {
    const bool supervises =
        holds_alternative<TimeProgram>(request) || holds_alternative<LaunchRanks>(request);
    const auto* count = std::get_if<CountInstructions>(&request);
    const auto attempt = [&] {
        const Launch launch = worker_for(request, program_for(request));
        Listener listener{request, on_progress_};
        if (supervises) return ask_supervisor(launch, listener, stop_);
        if (count && count->counter == InstructionCounter::valgrind)
            return ask_under_valgrind(launch, listener, stop_);
        return ask_worker(launch, listener, stop_);
    };
    return within_memory(undisturbed(attempt), settings_of(request));
}

}  // namespace coppice::bench
