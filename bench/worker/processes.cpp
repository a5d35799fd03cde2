#include <coppice/base/error.hpp>
#include <coppice/base/files.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/worker/attempts.hpp>
#include <coppice/bench/worker/executor.hpp>
#include <coppice/bench/worker/processes.hpp>
#include <coppice/bench/worker/protocol.hpp>

#include <set>

namespace coppice::bench {
namespace {

using namespace std::chrono_literals;
using Cause = Exit::Cause;
using Seconds = std::chrono::duration<double>;

// For a worker or a launcher to start; and beyond the time limit, for each to notice the limit.
constexpr auto start_allowance = 60s;
constexpr auto worker_allowance = 1s;
constexpr auto launcher_allowance = 30s;

// For an outside program that is stopped to print the best that it has.
constexpr auto last_words = 2s;

// MPICH's launcher dies if its input does not fit in a pipe. So a longer request goes in a file,
// and the input is this mark and the file's path. No request starts with the mark.
constexpr std::size_t most_launcher_input = 32 << 10;
constexpr char file_mark = '@';

// Of an outside program: far more than any one answer. A list of all solutions is kept whole.
constexpr std::size_t answer_bytes = 256 << 10;
constexpr std::size_t most_answers = 8;

Launch launch_of(const Command& command, std::string input, const CaseSettings& settings) {
    return {.executable = find_executable(command.words.front(), command.folder),
            .arguments = command.words,
            .folder = command.folder,
            .input = std::move(input),
            // Under min_time, one slow run does not put the mean over the limit.
            .time_limit = std::max(settings.time_limit, settings.min_time),
            .memory_limit = settings.memory_limit,
            .samples_descendants = true};
}

std::string answer_of(const Exit& exit, const TimeProgram& request) {
    return answer_in(exit, request.output, request.goal, request.part, request.no_solution)
        .substr(0, request.goal == Goal::all ? std::string::npos : answer_bytes);
}

// One that was stopped may have printed the best that it had.
Attempt failed_run(const Exit& exit, const TimeProgram& request) {
    const Failure failure = failure_of(exit, request.settings);
    if (exit.cause != Cause::time_limit || !traits_of(request.goal).has_objective ||
        request.part.count > 1) {
        return {failure, was_ended_from_outside(exit)};
    }
    ProgramRuns stopped{measurement_of(failure)};
    stopped.measurement.objective = last_number_in(exit, request.output.objective);
    try {
        stopped.answers = {answer_of(exit, request)};
    } catch (const UserError&) {
        // It owes no answer.
    }
    return {stopped};
}

Attempt repeat_program(const TimeProgram& request, const std::stop_token& stop) {
    const CaseSettings& settings = request.settings;
    Launch launch = launch_of(request.command, request.input, settings);
    launch.last_words = last_words;
    launch.kept_error_bytes = max_output_bytes;
    Measurement sum{.iterations = 0,
                    .seconds = 0,
                    .cpu_seconds = 0,
                    .peak_memory_bytes = 0,
                    .nodes_repeat = true};
    std::set<std::string> answers;
    begin_step();
    do {
        Exit exit = run_attempt(launch, stop);
        if (Seconds(exit.seconds) > launch.time_limit) exit.cause = Cause::time_limit;
        if (exit.cause == Cause::output_limit) {
            return {Failure{RecordStatus::wrong_answer, describe(exit)}};
        }
        if (exit.cause != Cause::exited ||
            std::ranges::count(request.output.exit_codes, exit.code) == 0) {
            return failed_run(exit, request);
        }
        ++*sum.iterations;
        *sum.seconds += exit.seconds;
        *sum.cpu_seconds += exit.cpu_seconds;
        sum.peak_memory_bytes = std::max(*sum.peak_memory_bytes, exit.peak_memory_bytes);
        const ObjectiveValue nodes = last_number_in(exit, request.output.nodes).value_or(0);
        sum.nodes.reset();
        if (!nodes.is_real && nodes > 0) sum.nodes = static_cast<std::uint64_t>(nodes.value);
        try {
            answers.insert(answer_of(exit, request));
        } catch (const UserError& error) {
            sum.status = RecordStatus::wrong_answer;
            sum.message = error.what();
            answers.clear();
        }
    } while (sum.is_complete() && Seconds(*sum.seconds) < settings.min_time &&
             answers.size() < most_answers);
    *sum.seconds /= static_cast<double>(*sum.iterations);
    *sum.cpu_seconds /= static_cast<double>(*sum.iterations);
    if (sum.is_complete() && Seconds(*sum.seconds) > settings.time_limit) {
        return {Failure{RecordStatus::time_limit, "it ran past the time limit",
                        Seconds(settings.time_limit).count()}};
    }
    return {ProgramRuns{sum, {answers.begin(), answers.end()}}};
}

// Ranks on other machines can be started only from the file, which must still be this build.
std::string file_of_this_program() {
    constexpr std::string_view gone = " (deleted)";
    std::string file = std::filesystem::read_symlink(this_program);
    if (!file.ends_with(gone)) return file;
    throw std::runtime_error(
        fmt::format("{} was rebuilt or removed during the run, so ranks of the same build cannot "
                    "be started; put that build back to finish the run, or start a new one",
                    file.substr(0, file.size() - gone.size())));
}

// For Open MPI 4 and 5. As variables, these yield to the user's, and other launchers ignore them.
void set_placement(const Command& launcher) {
    // `--map-by node`: otherwise a node is filled before the next is used. A launcher that the
    // suite chose may place ranks in its own way.
    const bool spreads = launcher.words == Case().launcher;
    if (spreads) setenv("OMPI_MCA_rmaps_base_mapping_policy", "node", 0);
    // More ranks than cores are refused unless told. The run warns of that instead.
    setenv("OMPI_MCA_rmaps_base_oversubscribe", "1", 0);
    setenv("PRTE_MCA_rmaps_default_mapping_policy",
           spreads ? "node:oversubscribe" : ":oversubscribe", 0);
}

Attempt start_ranks(const LaunchRanks& request, const std::stop_token& stop) {
    Launch launch = launch_of(request.launcher, encode(request), request.settings);
    std::optional<TemporaryFile> long_request;
    if (launch.input.size() > most_launcher_input)
        launch.input = file_mark + long_request.emplace(launch.input).path().string();
    launch.arguments.insert(
        launch.arguments.end(),
        {"-n", std::to_string(request.ranks), file_of_this_program(), std::string(rank_command)});
    expect_steps(launch, request.settings);
    launch.time_limit += launcher_allowance;
    launch.grace = 300ms;  // only the launcher can end ranks on other machines
    begin_step();
    const Request asked = request;
    Listener listener{asked};
    const Exit exit = listener.run(launch, stop);
    file_of_this_program();  // the ranks may have been of a newer build
    if (!request.search) {
        return {exit.succeeded() && listener.reply ? *listener.reply
                                                   : failure_of(exit, request.settings)};
    }
    Attempt attempt = outcome_of(exit, listener, request.settings);
    if (auto* measured = std::get_if<Measurement>(&attempt.reply))
        measured->hosts = std::ssize(listener.hosts);
    // A launcher passes on a rank's status. It gives 1 or 255 if it was ended, or lost a machine.
    const bool gave_up = exit.cause == Cause::exited && (exit.code == 1 || exit.code == 255);
    attempt.is_in_doubt = attempt.is_in_doubt || gave_up || was_ended_from_outside(exit);
    return attempt;
}

}  // namespace

void expect_steps(Launch& launch, const CaseSettings& settings) {
    launch.start_limit = start_allowance;
    launch.time_limit = longest_time(settings) + worker_allowance;
    launch.hidden_variables = "BENCHMARK_";  // Google Benchmark reads its own before `main`
}

Reply time_program(const TimeProgram& request, const std::stop_token& stop) {
    return undisturbed([&] { return repeat_program(request, stop); });
}

Reply launch_ranks(const LaunchRanks& request, const std::stop_token& stop) {
    set_placement(request.launcher);
    return undisturbed([&] { return start_ranks(request, stop); });
}

LaunchRanks receive_request(Cluster& cluster, std::string input) {
    if (input.starts_with(file_mark)) input = bytes_in(input.substr(1));
    // Of several ranks that each think they are the first, some may get no input.
    const std::string bytes = cluster.broadcast(std::move(input));
    if (!bytes.empty()) {
        auto request = std::get<LaunchRanks>(decode_request(bytes));
        if (request.ranks == cluster.ranks()) return request;
    }
    throw UserError(
        "the launcher must start all the ranks as one MPI job and pass standard input to rank 0, "
        "but this job has {}{}; give srun --mpi=pmix, or use the mpirun of the MPI that this "
        "program was built with",
        counted(cluster.ranks(), "rank"), bytes.empty() ? " and no input" : "");
}

}  // namespace coppice::bench
