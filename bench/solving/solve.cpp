#include <coppice/base/names.hpp>
#include <coppice/base/system.hpp>
#include <coppice/bench/solving/solve.hpp>
#include <coppice/kernels/options.hpp>
#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/detail/autotuner.hpp>
#include <coppice/parallel/engines/run.hpp>

#include <fmt/format.h>

#include <numeric>

namespace coppice::bench {
namespace {

// Runs inside the timing of `all`, so it is one multiplication per number. Stored runs hold sums
// of these, so it must never change.
std::uint64_t digest_of(const Solution& solution) {
    std::uint64_t digest = solution.size() + 1;
    for (const int value : solution) {
        digest = (digest + static_cast<std::uint32_t>(value)) * 0x9e3779b97f4a7c15;
        digest ^= digest >> 29;
    }
    return digest;
}

// A strategy that keeps a table of what it has seen walks another tree the second time. This is
// asked once the search has proved long, so a walk that ends at once has met such a table too.
bool has_no_memory(const Question& question, const Strategy& strategy) {
    using namespace std::chrono_literals;
    const auto solver = strategy.prepare(question.instance, question.goal, {});
    const auto first = count_depths(solver->search(), {.time_limit = 5ms, .node_limit = 20'000});
    const std::uint64_t nodes = std::reduce(first.nodes.begin(), first.nodes.end());
    if (first.complete || nodes == 0) return false;
    return count_depths(solver->search(), {.node_limit = nodes}).nodes == first.nodes;
}

}  // namespace

const Kernel& find_kernel(const Registry& registry, std::string_view name) {
    return find_named("kernel", name, kernels_of(registry));
}

Goal parse_goal(std::string_view name) { return find_named("goal", name, all_goals()).goal; }

Engine parse_engine(std::string_view name) {
    return find_named("engine", name, all_engines()).engine;
}

bool parse_switch(std::string_view name) { return find_name("value", name, {"off", "on"}) == 1; }

Solved solve(const Question& question, const Strategy& strategy, const Options& options,
             const detail::OnSolution& on_solution, detail::Observer* observer) {
    Solved solved;
    const auto solver = strategy.prepare(question.instance, question.goal,
                                         [&solved, &on_solution](const Solution& solution) {
                                             solved.digest += digest_of(solution);
                                             if (on_solution) on_solution(solution);
                                         });
    solved.result = run_supervised(solver->search(), options, observer, [&question, &strategy] {
        return passes_in_a_copy([&] { return has_no_memory(question, strategy); }, 2);
    });
    if (traits_of(question.goal).has_objective) solved.minimise = solver->minimises();
    if (traits_of(question.goal).keeps_solution && solved.result.solutions > 0) {
        solved.solution = solver->solution();
        solved.objective = solver->search().objective();
    }
    return solved;
}

std::optional<std::string> answer_text(const Question& question, const Solved& solved) {
    if (solved.solution) {
        const std::string text =
            question.kernel.write_solution(question.instance, *solved.solution);
        return solved.objective ? fmt::format("{}\n{}", *solved.objective, text) : text;
    }
    if (solved.result.status != Status::complete) return std::nullopt;
    if (question.goal == Goal::count) return std::to_string(solved.result.solutions);
    if (question.goal == Goal::all && solved.result.solutions > 0) {
        return fmt::format("{} solutions, digest {:016x}", solved.result.solutions, solved.digest);
    }
    return question.kernel.no_solution;
}

Measurement measurement_of(const Question& question, const Solved& solved) {
    return {.status = results::record_status(solved.result.status),
            .solutions = solved.result.solutions,
            .answer = answer_text(question, solved),
            .objective = solved.objective,
            .nodes = solved.result.nodes,
            .tasks = solved.result.tasks,
            .threads_used = solved.result.threads_used,
            .minimise = solved.minimise,
            .vector_path = std::string(detail::vector_path_of(solved.result))};
}

Strategy strategy_of(const Kernel& kernel, const Method& method, Goal goal) {
    return with_options(find_strategy(kernel, method.strategy, goal), method.options());
}

Options options_of(const Method& method) {
    return {.engine = *method.engine,
            .threads = method.number("threads").value_or(1),
            .depth = method.number("depth").value_or(Options{}.depth),
            .simd = method.allows_simd()};
}

}  // namespace coppice::bench
