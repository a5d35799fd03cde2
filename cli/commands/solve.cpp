#include <coppice/base/system.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/base/units.hpp>
#include <coppice/bench/solving/cluster.hpp>
#include <coppice/bench/solving/verify.hpp>
#include <coppice/bench/suite/case.hpp>
#include <coppice/cli/commands/input.hpp>
#include <coppice/cli/progress.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/runtime/observer.hpp>
#include <coppice/results/model/json.hpp>

#include <unistd.h>

#include <condition_variable>
#include <ctime>
#include <thread>

namespace coppice::cli {
namespace {

using namespace std::chrono_literals;
using bench::Question, bench::Verification, detail::blaming, detail::Observer;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

std::string effort(double nodes, double seconds) {
    return fmt::format("{} nodes in {}, {} nodes/s", format_count(nodes), format_seconds(seconds),
                       format_count(nodes / seconds));
}

void show_progress(const std::stop_token& finished, const Observer& observer) {
    const Clock::time_point start = Clock::now();
    StatusLine line;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    while (!never.wait_for(lock, finished, 500ms, [&] { return finished.stop_requested(); })) {
        line.show(effort(static_cast<double>(observer.nodes), seconds_since(start)));
    }
}

int parse_threads(const std::string& count) {
    return count == bench::every_core ? usable_cores() : integer_in(1, max_threads)(count);
}

// One instance, searched and reported.
class Attempt {
public:
    Attempt(const Question& question, const Strategy& strategy, const Options& options, bool json)
        : question_(question), strategy_(strategy), options_(options), json_(json) {}

    Status search() {
        Observer observer;
        std::jthread ticker;
        const bool solutions_fill_terminal = streams() && isatty(STDOUT_FILENO) != 0;
        if (StatusLine().is_visible() && !solutions_fill_terminal) {
            ticker = std::jthread(show_progress, std::cref(observer));
        }
        const Clock::time_point start = Clock::now();
        const std::clock_t cpu_start = std::clock();
        try {
            solved_ = bench::solve(
                question_, strategy_, options_,
                [this](const Solution& solution) { stream(solution); },
                ticker.joinable() ? &observer : nullptr);
        } catch (...) {
            if (failed_write_) std::rethrow_exception(failed_write_);
            detail::rethrow_blaming("strategy " + quote(strategy_.name));
        }
        seconds_ = seconds_since(start);
        cpu_seconds_ = static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;
        return solved_.result.status;
    }

    // Returns false for an answer that the verifier rejects, which is not printed as one.
    bool report(const std::optional<Recipe>& recipe) const {
        const Result& result = solved_.result;
        const std::optional<std::string> answer =
            blaming(writer_, [&] { return answer_text(question_, solved_); });
        Verification verification;
        blaming(given_a_solution("the verifier"), [&] {
            if (solved_.solution) verification = verify(question_, *answer);
        });
        if (json_) {
            print(dump(fields(verification, recipe)) + '\n');
        } else if (answer && !verification.fault && (!streams() || result.solutions == 0)) {
            print(*answer + '\n');
        } else if (question_.goal == Goal::count) {
            print(fmt::format("at least {}\n", result.solutions));
        }
        if (verification.fault)
            print_error(fmt::format("{} is wrong: {}", strategy_.name, *verification.fault));
        if (result.threads_refused > 0) print_error(why_fewer_threads());
        if (result.status != Status::complete) print_error(why_unfinished());
        return !verification.fault;
    }

private:
    bool streams() const { return question_.goal == Goal::all && !json_; }

    void stream(const Solution& solution) {
        if (!streams()) return;
        const std::string text = blaming(
            writer_, [&] { return question_.kernel.write_solution(question_.instance, solution); });
        try {
            if (std::exchange(has_streamed_, true)) print("\n");
            print(text + '\n');
        } catch (...) {
            failed_write_ = std::current_exception();
            throw;
        }
    }

    // Names a part of the puzzle as a culprit. The solution that it choked on may be at fault too.
    std::string given_a_solution(std::string_view part) const {
        return fmt::format("{} of {}, given a solution from strategy {},", part,
                           question_.kernel.name, quote(strategy_.name));
    }

    std::string why_fewer_threads() const {
        const int asked = options_.threads * (options_.cluster ? options_.cluster->ranks() : 1);
        return fmt::format(
            "Only {} of the {} threads could be started. Lower --threads, or raise the limits on "
            "memory and processes (ulimit -v and -u).",
            asked - solved_.result.threads_refused, asked);
    }

    std::string why_unfinished() const {
        const Result& result = solved_.result;
        return fmt::format(
            "{} after {}; {} so far.",
            result.status == Status::stopped      ? "Interrupted"
            : result.status == Status::time_limit ? "Stopped at the time limit"
                                                  : "Stopped at the node limit",
            effort(static_cast<double>(result.nodes), seconds_),
            solved_.objective ? "this is only the best" : counted(result.solutions, "solution"));
    }

    // A record's fields, less those that only a run has.
    Json fields(const Verification& verification, const std::optional<Recipe>& recipe) const {
        results::Measurement measured = measurement_of(question_, solved_);
        measured.verified = solved_.solution && !verification.fault &&
                            bench::verifier_suffices(question_.kernel, question_.goal);
        measured.vouched_by =
            measured.verified ? results::Voucher::verifier : results::Voucher::nothing;
        measured.message = verification.fault;
        measured.seconds = seconds_;
        if (verification.fault) measured.status = results::RecordStatus::wrong_answer;
        if (options_.cluster == nullptr) {
            measured.cpu_seconds = cpu_seconds_;
            measured.peak_memory_bytes = peak_memory_bytes();
        }
        Json json;
        const JsonWriter write{json};
        results::Method method =
            results::method_of(strategy_.name, options_.engine, options_.threads, options_.depth,
                               options_.cluster ? options_.cluster->ranks() : 1);
        method.set(results::simd_setting, options_.simd ? "on" : "off");
        write(method);
        write(results::Workload{question_.kernel.name,
                                recipe ? std::optional(recipe->family->name) : std::nullopt,
                                recipe ? recipe->settings : Settings(), question_.goal});
        write(measured);
        json.erase("iterations");
        return json;
    }

    Question question_;
    const Strategy& strategy_;
    const Options& options_;
    bool json_;
    std::string writer_ = given_a_solution("the answer format");
    bool has_streamed_ = false;
    std::exception_ptr failed_write_;  // it ends the search, but is not the strategy's fault
    bench::Solved solved_;
    double seconds_ = 0;
    double cpu_seconds_ = 0;
};

ExitStatus solve(const Context& context, CommandLine& line) {
    InputOptions source;
    std::optional<Goal> asked;
    std::optional<std::string> name;
    Options search{.threads = usable_cores(), .stop = context.stop};
    bool json = false;
    source.declare(line);
    line.goal(asked);
    line.value("--strategy", "NAME", "Or 'baseline'; default: the fastest", name);
    line.value("--engine", "NAME", choices_help(names_in(all_engines()), name_of(search.engine)),
               search.engine, bench::parse_engine);
    line.value("--threads", "N", "Or max, the default: every usable core. Not for sequential",
               search.threads, parse_threads);
    line.value(
        "--depth", "N",
        fmt::format("Where cutoff and static-split stop splitting; default: {}", search.depth),
        search.depth, integer_in(0, bench::max_depth));
    line.simd(search.simd);
    line.value("--time-limit", "TIME", "Such as 10s", search.time_limit, parse_duration);
    line.value("--node-limit", "N", "Exact on sequential", search.node_limit,
               [](const std::string& digits) { return parse_unsigned(digits, 1); });
    line.json(json);
    line.read();

    const Kernel& kernel = bench::find_kernel(context.registry, source.kernel);
    const Goal goal = asked.value_or(kernel.default_goal);
    const Strategy& strategy = choose_strategy(kernel, name, goal);
    const std::unique_ptr<Cluster> cluster =
        traits_of(search.engine).uses_ranks ? bench::join_cluster() : nullptr;
    search.cluster = cluster.get();
    const Input input = source.read(context, cluster.get());

    // Only rank 0 speaks, with its exit status too: a launcher kills a job at the first failure.
    const bool speaks = !cluster || cluster->rank() == 0;
    ExitStatus exit_status = ExitStatus::done;
    for (const Instance& instance : input.instances) {
        Attempt attempt({kernel, instance, goal}, strategy, search, json);
        const Status status = attempt.search();
        if (speaks && !attempt.report(input.recipe)) exit_status = ExitStatus::finding;
        if (status != Status::complete && exit_status == ExitStatus::done)
            exit_status = ExitStatus::at_limit;
        if (status == Status::stopped) exit_status = ExitStatus::interrupted;
        // A gap in plain answers would shift all that follow it.
        if (status == Status::stopped || (status != Status::complete && !json)) break;
    }
    flush_output();
    return speaks ? exit_status : ExitStatus::done;
}

}  // namespace

const Command solve_command{"solve", "Solve an instance, and print what the puzzle's judge expects",
                            "queens --set n=12 --engine sequential", solve};

}  // namespace coppice::cli
