#include <coppice/bench/running/cluster.hpp>
#include <coppice/bench/running/machine.hpp>
#include <coppice/bench/solving/judge.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/cli/input.hpp>
#include <coppice/kernels/text/names.hpp>
#include <coppice/parallel/engines/observer.hpp>
#include <coppice/results/units.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <condition_variable>
#include <ctime>
#include <thread>

namespace coppice::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

std::string effort(double nodes, double seconds) {
    return fmt::format("{} nodes in {}, {} nodes/s", results::format_count(nodes),
                       results::format_seconds(seconds), results::format_count(nodes / seconds));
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

Options search_options(const SolveOptions& options, const std::stop_token& stop) {
    const bool is_sequential = options.engine == Engine::sequential;
    return {options.engine,
            is_sequential ? 1 : options.threads.value_or(usable_cores()),
            options.depth.value_or(Options{}.depth),
            options.time_limit,
            options.node_limit,
            stop};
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
        outcome_ = solve(
            question_, strategy_, options_, [this](const Solution& solution) { stream(solution); },
            ticker.joinable() ? &observer : nullptr);
        seconds_ = seconds_since(start);
        cpu_seconds_ = static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;
        return outcome_.result.status;
    }

    // Returns false for an answer that the verifier rejects, which is not printed as one.
    bool report(const std::optional<Recipe>& recipe) const {
        const Result& result = outcome_.result;
        const std::optional<std::string> answer = answer_text(question_, outcome_);
        Verdict verdict;
        if (outcome_.solution) verdict = judge(question_, *answer, {});
        if (json_) {
            print(json_of(answer, verdict, recipe).dump() + '\n');
        } else if (answer && !verdict.fault && (!streams() || result.solutions == 0)) {
            print(*answer + '\n');
        } else if (question_.goal == Goal::count) {
            print(fmt::format("at least {}\n", result.solutions));
        }
        if (verdict.fault) tell(fmt::format("{} is wrong: {}", strategy_.name, *verdict.fault));
        if (result.status != Status::complete) tell(why_unfinished());
        return !verdict.fault;
    }

private:
    bool streams() const { return question_.goal == Goal::all && !json_; }

    void stream(const Solution& solution) {
        if (!streams()) return;
        if (std::exchange(has_streamed_, true)) print("\n");
        print(question_.kernel.write_solution(question_.instance, solution) + '\n');
    }

    std::string why_unfinished() const {
        const Result& result = outcome_.result;
        return fmt::format(
            "{} after {}; {} so far.",
            result.status == Status::stopped      ? "Interrupted"
            : result.status == Status::time_limit ? "Stopped at the time limit"
                                                  : "Stopped at the node limit",
            effort(static_cast<double>(result.nodes), seconds_),
            outcome_.objective ? "this is only the best" : counted(result.solutions, "solution"));
    }

    // A record's fields, less those that only a run has.
    nlohmann::ordered_json json_of(const std::optional<std::string>& answer, const Verdict& verdict,
                                   const std::optional<Recipe>& recipe) const {
        const Result& result = outcome_.result;
        results::Record record{
            .key = {.method = {strategy_.name, name_of(options_.engine), options_.threads}},
            .kernel = question_.kernel.name,
            .goal = name_of(question_.goal),
            .solutions = result.solutions,
            .answer = answer,
            .objective = outcome_.objective,
            .verified = verdict.verified,
            .seconds = seconds_,
            .nodes = result.nodes,
            .tasks = result.tasks,
            .threads_used = result.threads_used,
            .message = verdict.fault};
        if (uses_depth(options_.engine)) record.key.method.depth = options_.depth;
        if (options_.cluster != nullptr) {
            record.key.method.ranks = options_.cluster->ranks();
        } else {
            record.cpu_seconds = cpu_seconds_;
            record.peak_memory_bytes = peak_memory_bytes();
        }
        if (recipe) {
            record.family = recipe->family->name;
            record.parameters = recipe->settings;
        }
        auto fields = nlohmann::ordered_json::parse(to_json_line(record));
        fields["status"] = verdict.fault ? "wrong-answer" : name_of(result.status);
        for (const char* key : {"case", "instance", "round", "iterations"}) fields.erase(key);
        return fields;
    }

    Question question_;
    const Strategy& strategy_;
    const Options& options_;
    bool json_;
    bool has_streamed_ = false;
    Outcome outcome_;
    double seconds_ = 0;
    double cpu_seconds_ = 0;
};

}  // namespace

ExitStatus execute(const Context& context, const SolveOptions& options) {
    const Entry& entry = context.catalogue.find(options.input.kernel);
    const Goal goal = options.goal.value_or(entry.kernel.default_goal);
    const Strategy& strategy = choose_strategy(entry.kernel, options.strategy, goal);
    Options search = search_options(options, context.stop);
    const std::unique_ptr<Cluster> cluster =
        options.engine == Engine::mpi ? join_cluster() : nullptr;
    search.cluster = cluster.get();
    const Input input = read_input(context, entry, options.input, cluster.get());

    // Only rank 0 speaks, with its exit status too: a launcher kills a job at the first failure.
    const bool speaks = !cluster || cluster->rank() == 0;
    ExitStatus exit_status = done;
    for (const Instance& instance : input.instances) {
        Attempt attempt({entry.kernel, instance, goal}, strategy, search, options.json);
        const Status status = attempt.search();
        if (speaks && !attempt.report(input.recipe)) exit_status = finding;
        if (status != Status::complete && exit_status == done) exit_status = at_limit;
        if (status == Status::stopped) exit_status = interrupted;
        // A gap in plain answers would shift all that follow it.
        if (status == Status::stopped || (status != Status::complete && !options.json)) break;
    }
    flush_output();
    return speaks ? exit_status : done;
}

}  // namespace coppice::cli
