#include <coppice/bench/running/cluster.hpp>
#include <coppice/bench/running/errands.hpp>
#include <coppice/bench/running/process.hpp>
#include <coppice/bench/running/worker.hpp>

#include <sys/prctl.h>

#include <csignal>
#include <fstream>
#include <iostream>
#include <iterator>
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

// Of an outside program: far more than any answer, and little enough to fit in a reply when
// escaped.
constexpr std::size_t judged_bytes = 256 << 10;
constexpr std::size_t most_answers = 8;

bool is_program(const Job& job) { return !job.command.empty() && !job.method.ranks; }

Reply failure_of(const Exit& exit, const Job& job) {
    if (exit.cause == Cause::memory_limit)
        return failure(results::Status::memory_limit, describe(exit));
    if (exit.cause == Cause::output_limit && is_program(job)) {
        return failure(results::Status::wrong_answer, describe(exit));
    }
    if (exit.cause != Cause::time_limit) return failure(results::Status::crash, describe(exit));
    Reply reply = failure(results::Status::time_limit, describe(exit));
    reply.record.seconds = Seconds(job.limits.time).count();
    return reply;
}

// Memory is looked at only now and then, so a short peak shows only afterwards.
Reply within_memory(Reply reply, const Job& job) {
    const std::optional<std::uint64_t> peak = reply.record.peak_memory_bytes;
    if (!job.limits.memory_bytes || peak <= job.limits.memory_bytes) return reply;
    reply = failure(results::Status::memory_limit, "it used more memory than the limit");
    reply.record.peak_memory_bytes = peak;
    return reply;
}

Reply reply_from(const Exit& exit, const Job& job) {
    std::optional<Reply> reply = exit.succeeded() ? find_reply(exit.output) : std::nullopt;
    return reply ? within_memory(std::move(*reply), job) : failure_of(exit, job);
}

Launch launch_of(const Job& job) {
    return {.executable = find_executable(job.command.front(), job.folder),
            .arguments = job.command,
            .folder = job.folder,
            .time_limit = job.limits.time,
            .memory_limit = job.limits.memory_bytes};
}

Reply time_program(const Job& job, const std::stop_token& stop) {
    Launch launch = launch_of(job);
    launch.input = without_comments(job.instance);
    results::Record record{.iterations = 0, .seconds = 0, .cpu_seconds = 0, .peak_memory_bytes = 0};
    std::set<std::string> answers;
    do {
        Exit exit = run_process(launch, stop);
        if (Seconds(exit.seconds) > job.limits.time) exit.cause = Cause::time_limit;
        if (!exit.succeeded()) return failure_of(exit, job);
        ++*record.iterations;
        *record.seconds += exit.seconds;
        *record.cpu_seconds += exit.cpu_seconds;
        record.peak_memory_bytes = std::max(*record.peak_memory_bytes, exit.peak_memory_bytes);
        answers.emplace(trim(exit.output).substr(0, judged_bytes));
    } while (Seconds(*record.seconds) < job.min_time && answers.size() < most_answers);
    record.answer = *answers.begin();
    *record.seconds /= static_cast<double>(*record.iterations);
    *record.cpu_seconds /= static_cast<double>(*record.iterations);
    return {.record = record, .other_answers = {std::next(answers.begin()), answers.end()}};
}

Reply launch_ranks(const Job& job, const std::stop_token& stop) {
    // Open MPI 4 and 5 refuse more ranks than cores unless told. The run warns of that instead.
    setenv("OMPI_MCA_rmaps_base_oversubscribe", "1", 0);
    setenv("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe", 0);
    Launch launch = launch_of(job);
    launch.arguments.insert(launch.arguments.end(), {"-n", std::to_string(*job.method.ranks),
                                                     std::filesystem::read_symlink(this_program),
                                                     std::string(rank_command)});
    launch.input = encode(job);
    launch.time_limit = longest_time(job.limits, job.min_time) + launcher_allowance;
    launch.grace = 300ms;  // only the launcher can end ranks on other machines
    return reply_from(run_process(launch, stop), job);
}

Reply search_here(const Catalogue& catalogue, const Job& job) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
        return do_errand(catalogue, job, nullptr);
    } catch (const std::bad_alloc&) {
        return failure(results::Status::memory_limit, "it ran out of memory");
    } catch (const std::exception& error) {
        return failure(results::Status::crash, std::string("it threw: ") + error.what());
    }
}

std::string standard_input() { return {std::istreambuf_iterator<char>(std::cin), {}}; }

}  // namespace

std::chrono::nanoseconds longest_time(const Limits& limits, std::chrono::nanoseconds min_time) {
    // Google Benchmark tries shorter batches before the one that it keeps.
    return limits.time + 5 * min_time;
}

Reply dispatch(const Job& job, const std::stop_token& stop) {
    Launch launch{.executable = this_program,
                  .arguments = {program_invocation_name, std::string(worker_command)},
                  .input = encode(job),
                  .time_limit = longest_time(job.limits, job.min_time) + worker_allowance};
    if (job.command.empty()) {
        launch.memory_limit = job.limits.memory_bytes;
    } else {
        launch.time_limit += 2 * launcher_allowance;
        launch.grace = 400ms;
    }
    return reply_from(run_process(launch, stop), job);
}

std::string serve_as_worker(const Catalogue& catalogue, const std::stop_token& stop) {
    // If the machine runs out of memory, the kernel is to kill this process and not the parent.
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    const Job job = decode_job(standard_input());
    if (job.command.empty()) return encode(search_here(catalogue, job));
    return encode(is_program(job) ? time_program(job, stop) : launch_ranks(job, stop));
}

std::string serve_as_rank(const Catalogue& catalogue) {
    const std::unique_ptr<Cluster> cluster = join_cluster();
    const bool is_first = cluster->rank() == 0;
    const Job job = decode_job(cluster->broadcast(is_first ? standard_input() : ""));
    const Reply reply = do_errand(catalogue, job, cluster.get());
    return is_first ? encode(reply) : "";
}

}  // namespace coppice::bench
