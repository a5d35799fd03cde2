// Every process that the harness starts for a measurement: workers, programs and MPI launchers.
#include <coppice/base/subprocess.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/worker/executor.hpp>
#include <coppice/bench/worker/processes.hpp>
#include <coppice/bench/worker/protocol.hpp>

#include <cerrno>
#include <set>

namespace coppice::bench {
namespace {

using namespace std::chrono_literals;
using Cause = Exit::Cause;
using Seconds = std::chrono::duration<double>;

// It stays this very build, even if the program's file is replaced in the middle of a run.
constexpr const char* this_program = "/proc/self/exe";

// Beyond the time limit: for a worker to start and to notice the limit, and for a launcher.
constexpr auto worker_allowance = 1s;
constexpr auto launcher_allowance = 30s;

// Of an outside program: far more than any answer, and little enough to fit in a reply.
constexpr std::size_t answer_bytes = 256 << 10;
constexpr std::size_t most_answers = 8;

Failure failure_of(const Exit& exit, const CaseSettings& settings) {
    if (exit.cause == Cause::memory_limit) return {RecordStatus::memory_limit, describe(exit)};
    if (exit.cause != Cause::time_limit) return {RecordStatus::crash, describe(exit)};
    return {RecordStatus::time_limit, describe(exit), Seconds(settings.time_limit).count()};
}

const CaseSettings& settings_of(const Request& request) {
    return *std::visit([](const auto& one) { return &one.settings; }, request);
}

Reply reply_from(const Exit& exit, const Request& request) {
    std::optional<Reply> reply = exit.succeeded() ? find_reply(exit.output, request) : std::nullopt;
    return reply ? std::move(*reply) : failure_of(exit, settings_of(request));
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

Launch launch_of(const Command& command, std::string input, const CaseSettings& settings) {
    return {.executable = find_executable(command.words.front(), command.folder),
            .arguments = command.words,
            .folder = command.folder,
            .input = std::move(input),
            .time_limit = settings.time_limit,
            .memory_limit = settings.memory_limit};
}

}  // namespace

std::chrono::nanoseconds longest_time(const CaseSettings& settings) {
    // Google Benchmark tries shorter batches before the one that it keeps.
    return settings.time_limit + 5 * settings.min_time;
}

Reply ProcessExecutor::execute(const Request& request) {
    const CaseSettings& settings = settings_of(request);
    Launch launch{.executable = this_program,
                  .arguments = {program_invocation_name, std::string(worker_command)},
                  .input = encode(request),
                  .time_limit = longest_time(settings) + worker_allowance};
    if (holds_alternative<TimeProgram>(request) || holds_alternative<LaunchRanks>(request)) {
        launch.time_limit += 2 * launcher_allowance;
        launch.grace = 400ms;
    } else {
        launch.memory_limit = settings.memory_limit;
    }
    return within_memory(reply_from(run_process(launch, stop_), request), settings);
}

Reply time_program(const TimeProgram& request, const std::stop_token& stop) {
    const Launch launch = launch_of(request.command, request.input, request.settings);
    Measurement sum{.iterations = 0, .seconds = 0, .cpu_seconds = 0, .peak_memory_bytes = 0};
    std::set<std::string> answers;
    do {
        Exit exit = run_process(launch, stop);
        if (Seconds(exit.seconds) > launch.time_limit) exit.cause = Cause::time_limit;
        if (exit.cause == Cause::output_limit) {
            return Failure{RecordStatus::wrong_answer, describe(exit)};
        }
        if (!exit.succeeded()) return failure_of(exit, request.settings);
        ++*sum.iterations;
        *sum.seconds += exit.seconds;
        *sum.cpu_seconds += exit.cpu_seconds;
        sum.peak_memory_bytes = std::max(*sum.peak_memory_bytes, exit.peak_memory_bytes);
        answers.emplace(trim(exit.output).substr(0, answer_bytes));
    } while (Seconds(*sum.seconds) < request.settings.min_time && answers.size() < most_answers);
    *sum.seconds /= static_cast<double>(*sum.iterations);
    *sum.cpu_seconds /= static_cast<double>(*sum.iterations);
    return ProgramRuns{sum, {answers.begin(), answers.end()}};
}

Reply launch_ranks(const LaunchRanks& request, const std::stop_token& stop) {
    // Open MPI 4 and 5 refuse more ranks than cores unless told. The run warns of that instead.
    setenv("OMPI_MCA_rmaps_base_oversubscribe", "1", 0);
    setenv("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe", 0);
    Launch launch = launch_of(request.launcher, encode(request), request.settings);
    launch.arguments.insert(launch.arguments.end(), {"-n", std::to_string(request.ranks),
                                                     std::filesystem::read_symlink(this_program),
                                                     std::string(rank_command)});
    launch.time_limit = longest_time(request.settings) + launcher_allowance;
    launch.grace = 300ms;  // only the launcher can end ranks on other machines
    return reply_from(run_process(launch, stop), request);
}

}  // namespace coppice::bench
