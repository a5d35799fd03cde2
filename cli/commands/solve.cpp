#include <coppice/base/fingerprint.hpp>
#include <coppice/base/system.hpp>
#include <coppice/bench/solving/cluster.hpp>
#include <coppice/bench/suite/case.hpp>
#include <coppice/cli/commands/attempt.hpp>
#include <coppice/kernels/instances.hpp>

namespace coppice::cli {
namespace {

int parse_threads(const std::string& count) {
    return count == bench::every_core ? usable_cores() : integer_in(1, max_threads)(count);
}

// Identifies the instance by its content, so that reformatting its file does not invalidate the
// checkpoint. Checkpoints store this key, so it must never change.
std::string checkpoint_key(const bench::Question& question, const ChosenStrategy& strategy,
                           const std::string& source_text) {
    const Kernel& kernel = question.kernel;
    std::string key = kernel.name + ' ' + strategy.name;
    for (const auto& [name, value] : strategy.values) key += fmt::format(" {}={}", name, value);
    return key + ' ' +
           short_fingerprint(kernel.write ? kernel.write(question.instance)
                                          : without_comments(source_text));
}

// A search goes on with the strategy that began it, even if the default has changed since.
std::optional<std::string> strategy_of_checkpoint(const Kernel& kernel, Goal goal,
                                                  const Options& options) {
    if (options.checkpoint.empty()) return std::nullopt;
    std::error_code absent;
    const bool can_read = std::filesystem::is_regular_file(options.checkpoint, absent);
    std::string key = can_read ? value_in(options.checkpoint, "key ").value_or("") : "";
    if (options.cluster != nullptr) key = options.cluster->broadcast(key);
    std::optional<std::string> longest;
    for (const Strategy& strategy : kernel.strategies) {
        if (strategy.offers(goal) && key.starts_with(kernel.name + ' ' + strategy.name + ' '))
            longest = std::max(longest, std::optional(strategy.name));
    }
    return longest;
}

ExitStatus solve(const Context& context, CommandLine& line) {
    InputOptions source;
    std::optional<Goal> asked;
    StrategyOptions wanted;
    std::optional<std::chrono::nanoseconds> checkpoint_every;
    Options search{.threads = usable_cores(), .stop = context.stop};
    bool json = false;
    source.declare(line);
    line.goal(asked);
    wanted.declare(line);
    line.value("--engine", "NAME", choices_help(names_in(all_engines()), name_of(search.engine)),
               search.engine, bench::parse_engine);
    line.value("--threads", "N", "Threads for a parallel engine; default: max (every usable core)",
               search.threads, parse_threads);
    line.value("--depth", "N",
               fmt::format("Depth at which cutoff and static-split stop splitting; default: {}",
                           search.depth),
               search.depth, integer_in(0, bench::max_depth));
    line.simd(search.simd);
    line.value("--time-limit", "TIME", "Stop after this long, such as 10s", search.time_limit,
               parse_duration);
    line.value("--node-limit", "N", "Stop after N nodes; approximate on parallel engines",
               search.node_limit,
               [](const std::string& digits) { return parse_unsigned(digits, 1); });
    line.value("--solver-seed", "N", "Random seed of a strategy that restarts; default: 0",
               search.seed, [](const std::string& digits) { return parse_unsigned(digits); });
    line.initial_bound(search.initial_bound);
    line.value("--table-size", "SIZE",
               "Most memory for merged states; default: a quarter of what is usable",
               search.table_bytes, parse_bytes);
    line.value("--checkpoint", "FILE", "Save progress to FILE, and resume from it if it exists",
               search.checkpoint);
    line.value("--checkpoint-every", "TIME", "How often to save the checkpoint; default: 1min",
               checkpoint_every, parse_duration);
    line.json(json);
    line.read();

    if (checkpoint_every && search.checkpoint.empty()) {
        throw UserError("--checkpoint-every: there is no file to write; add --checkpoint FILE");
    }
    search.checkpoint_every = checkpoint_every.value_or(search.checkpoint_every);

    const Kernel& kernel = bench::find_kernel(context.registry, source.kernel);
    const Goal goal = asked.value_or(kernel.default_goal);
    require_objective(goal, search.initial_bound);
    const std::unique_ptr<Cluster> cluster =
        traits_of(search.engine).uses_ranks ? bench::join_cluster() : nullptr;
    search.cluster = cluster.get();
    if (!wanted.name) wanted.name = strategy_of_checkpoint(kernel, goal, search);
    const ChosenStrategy strategy = wanted.choose(kernel, goal);
    const Input input = source.read(context, cluster.get());

    // Only rank 0 prints or exits with a failure: a launcher kills the job at the first failure.
    const bool speaks = !cluster || cluster->rank() == 0;
    ExitStatus exit_status = ExitStatus::done;
    for (std::size_t i = 0; i < input.instances.size(); ++i) {
        const bench::Question question{kernel, input.instances[i], goal};
        Options own = search;
        if (!own.checkpoint.empty()) {
            if (i > 0) own.checkpoint += fmt::format(".{}", i + 1);
            own.checkpoint_key = checkpoint_key(question, strategy, input.text);
            context.allow_slow_stop();
        }
        Attempt attempt(question, strategy, std::move(own), json);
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

const Command solve_command{"solve", "Solve an instance and print the answer",
                            "queens --set n=12 --engine sequential", solve};

}  // namespace coppice::cli
