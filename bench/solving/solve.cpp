#include <coppice/base/names.hpp>
#include <coppice/base/system.hpp>
#include <coppice/bench/solving/solve.hpp>
#include <coppice/kernels/options.hpp>
#include <coppice/parallel/core/memory.hpp>
#include <coppice/parallel/supervise/run.hpp>

#include <fmt/format.h>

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

// The test spoils a table, which may be a global that the search is using, so it is made in a copy
// of the process. The search has proved long, so a walk that ends at once has met such a table too.
bool has_no_memory(const Question& question, const Strategy& strategy) {
    const auto test = [&] {
        const auto solver = strategy.prepare(question.instance, question.goal, {});
        detail::Search& search = solver->search();
        search.begin({});
        const auto walked =
            signature_of(search, *search.root(), 20'000, std::chrono::milliseconds(5));
        return walked && walked->left_over > 0;
    };
    return passes_in_a_copy(test, 2);
}

std::string_view vector_path_of(const detail::Totals& result) {
    if (result.vector_nodes == 0) return "scalar";
    return detail::best_vector_path() == detail::VectorPath::avx2 ? "avx2" : "portable";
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

ObjectiveValue objective_of(const detail::Findings& findings, detail::ObjectiveCode code) {
    return findings.has_real_objective ? ObjectiveValue(detail::real_of(code))
                                       : ObjectiveValue(code);
}

Solved solve(const Question& question, const Strategy& strategy, const Options& options,
             const detail::OnSolution& on_solution, detail::Observer* observer) {
    Solved solved;
    const auto start = std::chrono::steady_clock::now();
    const auto solver = strategy.prepare(question.instance, question.goal,
                                         [&solved, &on_solution](const Solution& solution) {
                                             solved.digest += digest_of(solution);
                                             if (on_solution) on_solution(solution);
                                         });
    solved.set_up_seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    detail::Search& search = solver->search();
    solved.result =
        run(search, options,
            {.observer = observer,
             .has_no_memory = [&question, &strategy] { return has_no_memory(question, strategy); },
             .counts_wide = true});
    solved.repeats_nodes = search.repeats_nodes(options.engine);
    if (search.passes && search.passes->is_randomised()) solved.seed = options.seed;
    if (traits_of(question.goal).has_objective) solved.minimise = search.traits().minimises;
    if (traits_of(question.goal).keeps_solution && solved.result.solutions > 0) {
        solved.solution = solver->solution();
        if (const auto code = search.findings.code())
            solved.objective = objective_of(search.findings, *code);
    }
    return solved;
}

std::optional<std::string> answer_text(const Question& question, const Solved& solved) {
    if (solved.solution) {
        const std::string text =
            question.kernel.write_solution(question.instance, *solved.solution);
        return solved.objective ? to_string(*solved.objective) + '\n' + text : text;
    }
    if (solved.result.status != Status::complete) return std::nullopt;
    if (question.goal == Goal::count) return to_string(solved.result.solutions);
    if (question.goal == Goal::all && solved.result.solutions > 0) {
        return fmt::format("{} solutions, digest {:016x}", solved.result.solutions, solved.digest);
    }
    return question.kernel.no_solution;
}

Measurement measurement_of(const Question& question, const Solved& solved) {
    return {
        .status = results::record_status(solved.result.status),
        .solutions = solved.result.solutions,
        .answer = answer_text(question, solved),
        .objective = solved.objective,
        .nodes = solved.result.nodes,
        .tasks = solved.result.tasks,
        .threads_used = solved.result.threads_used,
        .nodes_repeat = solved.repeats_nodes,
        .minimise = solved.minimise,
        .vector_path = std::string(vector_path_of(solved.result)),
        .table_bytes =
            solved.result.table_bytes > 0 ? std::optional(solved.result.table_bytes) : std::nullopt,
        .passes = solved.result.passes.empty() ? std::nullopt : std::optional(solved.result.passes),
        .solver_seed = solved.seed};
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
