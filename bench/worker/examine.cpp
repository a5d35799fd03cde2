#include <coppice/base/decode.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/solving/verify.hpp>
#include <coppice/bench/worker/agreement.hpp>
#include <coppice/bench/worker/examine.hpp>
#include <coppice/bench/worker/rule_check.hpp>
#include <coppice/bench/worker/steps.hpp>
#include <coppice/parallel/supervise/audit.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <unordered_set>

namespace coppice::bench {
namespace {

using detail::Fault;

// Beyond its time limit, for a search on a busy machine to notice the limit.
constexpr std::chrono::seconds hang_allowance{2};

// An audit walks its tree eight times or so, within one step's time.
constexpr std::uint64_t most_audited_nodes = 10'000;

// Thousands of searches by a strategy that prints would leave no room for the reply.
class MutedOutput {
public:
    MutedOutput() {
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        close(nowhere);
    }
    MutedOutput(const MutedOutput&) = delete;
    MutedOutput& operator=(const MutedOutput&) = delete;
    ~MutedOutput() {
        std::fflush(stdout);
        dup2(saved_, STDOUT_FILENO);
        close(saved_);
    }

private:
    int saved_ = dup(STDOUT_FILENO);
};

std::size_t hash_of(const Solution& solution) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(solution.data()), solution.size() * sizeof(int)});
}

Method method_on(const Strategy& strategy, Engine engine) {
    return results::method_of(strategy.name, engine, 2, 2);
}

// One instance. Each answer is verified alone, and only then compared with the others.
class Examination {
public:
    Examination(const Kernel& kernel, const Examine::Subject& subject,
                std::chrono::nanoseconds time_limit, std::function<void(std::string_view)> begin)
        : kernel_(kernel),
          instance_(read_instance(kernel, subject.instance, "the instance")),
          time_limit_(time_limit),
          begin_step_(std::move(begin)),
          premises_{subject.solvable, kernel.has_one_first, bool(kernel.objective)} {}

    Examined::Outcome of_strategies() {
        for (const Strategy& strategy : kernel_.strategies) {
            if (!outcome_.fault) audit_form(strategy);
            for (const GoalTraits& traits : all_goals()) {
                if (!strategy.offers(traits.goal)) continue;
                check_rules(strategy, traits.goal);
                if (!hear(strategy, traits.goal)) continue;
                for (const EngineTraits& engine : all_engines()) {
                    if (engine.is_parallel && !engine.uses_ranks) repeat(strategy, engine.engine);
                }
            }
        }
        if (!outcome_.fault) outcome_.fault = disagreement(statements_, premises_);
        return outcome_;
    }

    // With no answer, it only finds out whether the instance can be solved.
    Examined::Outcome of_program(const std::optional<std::string>& answer) {
        const Goal goal = kernel_.default_goal;
        premises_.one_first = kernel_.judge_wants_first;
        const Strategy& quickest = default_strategy(kernel_, goal);
        if (!hear(quickest, goal) || !answer || !hear_program(*answer)) return outcome_;
        if (!disagreement(statements_, premises_)) return outcome_;

        // The default strategy may be the one at fault, so the baseline's answer is put first.
        const Strategy& baseline = kernel_.strategies.front();
        if (&baseline != &quickest && baseline.offers(goal) && hear(baseline, goal)) {
            std::rotate(statements_.begin(), statements_.end() - 1, statements_.end());
        }
        if (!outcome_.fault) outcome_.fault = disagreement(statements_, premises_);
        return outcome_;
    }

private:
    Question question(Goal goal) const { return {kernel_, instance_, goal}; }

    bool passes(const std::string& who, const Fault& fault) {
        if (fault && !outcome_.fault) outcome_.fault = fmt::format("{}: {}", who, *fault);
        return !outcome_.fault;
    }

    Solved run(const Strategy& strategy, Goal goal, Engine engine,
               const detail::OnSolution& on_solution = {}) const {
        Options options = options_of(method_on(strategy, engine));
        options.time_limit = time_limit_;
        return solve(question(goal), strategy, options, on_solution);
    }

    void audit_form(const Strategy& strategy) {
        const Goal goal = strategy.offers(Goal::count) ? Goal::count : strategy.goals.front();
        begin_step_(fmt::format("{} (goal {}, engine sequential)", strategy.name, name_of(goal)));
        const auto solver = strategy.prepare(instance_, goal, {});
        const Options limits{.time_limit = time_limit_, .node_limit = most_audited_nodes};
        passes(strategy.name, audit(solver->search(), limits));
    }

    // On `sequential`, `any` is the same search as `first`.
    void check_rules(const Strategy& strategy, Goal goal) {
        if (strategy.options.empty() || (goal == Goal::any && strategy.offers(Goal::first))) return;
        if (!outcome_.fault) note_direction(strategy, goal);
        const auto answer_of = [&](const Strategy& variant) {
            return search(variant, goal, Engine::sequential);
        };
        const Fault fault = fault_in_rules(strategy, answer_of, premises_);
        if (!outcome_.fault) outcome_.fault = fault;
    }

    void note_direction(const Strategy& strategy, Goal goal) {
        if (!traits_of(goal).has_objective) return;
        premises_.minimises = strategy.prepare(instance_, goal, {})->search().traits().minimises;
    }

    // Gives nothing for a search that is stopped or at fault, nor after any fault.
    std::optional<Statement> search(const Strategy& strategy, Goal goal, Engine engine) {
        if (outcome_.fault) return std::nullopt;
        const std::string who =
            fmt::format("{} (goal {}, engine {})", strategy.name, name_of(goal), name_of(engine));
        begin_step_(who);
        const Solved solved = run(strategy, goal, engine);
        if (solved.result.status != Status::complete) {
            ++outcome_.unfinished;
            return std::nullopt;
        }
        ++outcome_.finished;
        begin_step_("verifying the answer of " + who);
        const std::string text = *answer_text(question(goal), solved);
        if (!passes(who, verify(question(goal), text).fault)) return std::nullopt;
        return Statement{who, goal, text, solved, solved.solution && kernel_.verify ? 1U : 0U};
    }

    // Adds the strategy's answer on `sequential` to the statements, if it gives a sound one.
    bool hear(const Strategy& strategy, Goal goal) {
        std::optional<Statement> heard = search(strategy, goal, Engine::sequential);
        if (!heard || (goal == Goal::all && !verify_each(strategy, *heard))) return false;
        note_direction(strategy, goal);
        outcome_.has_solution = outcome_.has_solution || heard->solved.result.solutions > 0;
        statements_.push_back(std::move(*heard));
        return true;
    }

    // The digest shows whether these very solutions were verified before.
    bool verify_each(const Strategy& strategy, Statement& all) {
        if (!kernel_.verify || std::ranges::count(statements_, all.text, &Statement::text) > 0) {
            return true;
        }
        begin_step_("verifying the solutions of " + all.who);
        std::unordered_set<std::size_t> different;
        run(strategy, Goal::all, Engine::sequential, [&](const Solution& solution) {
            if (passes(all.who, fault_of(question(Goal::all), solution))) {
                different.insert(hash_of(solution));
            }
        });
        all.proven = different.size();
        return !outcome_.fault;
    }

    // Checks an engine against the last statement, which is the same strategy's on `sequential`.
    void repeat(const Strategy& strategy, Engine engine) {
        const Statement& sequential = statements_.back();
        const std::optional<Statement> again = search(strategy, sequential.goal, engine);
        if (!again) return;
        const GoalTraits& traits = traits_of(sequential.goal);
        const std::uint64_t nodes = sequential.solved.result.nodes;
        Premises same_tree = premises_;
        same_tree.solvable.reset();
        outcome_.fault = disagreement({sequential, *again}, same_tree);
        if (traits.walks_whole_tree && again->solved.result.nodes != nodes) {
            passes(again->who, fmt::format("it enters {} nodes, but on sequential {}",
                                           again->solved.result.nodes, nodes));
        }
        if (traits.has_one_answer && again->solved.solution != sequential.solved.solution) {
            passes(again->who, "it finds another solution than on sequential");
        }
    }

    bool hear_program(const std::string& answer) {
        const Goal goal = kernel_.default_goal;
        Statement heard{"the program", goal, answer};
        begin_step_("verifying the answer of the program");
        const auto verified = verify(question(goal), answer);
        if (!passes(heard.who, verified.fault)) return false;
        heard.text = trim(decode_text(answer, "answer"));
        heard.solved.result.solutions = verified.solutions.value_or(0);
        heard.solved.objective = verified.objective;
        if (traits_of(goal).keeps_solution && heard.solved.result.solutions > 0) {
            heard.proven = kernel_.verify ? 1 : 0;
            if (goal == Goal::first) {
                heard.solved.solution = kernel_.read_solution(instance_, heard.text);
            }
        }
        statements_.push_back(std::move(heard));
        return true;
    }

    const Kernel& kernel_;
    Instance instance_;
    std::chrono::nanoseconds time_limit_;
    std::function<void(std::string_view)> begin_step_;
    Premises premises_;
    std::vector<Statement> statements_;
    Examined::Outcome outcome_;
};

}  // namespace

Examined search(const Registry& registry, const Examine& request) {
    const Kernel& kernel = find_kernel(registry, request.kernel);
    const auto time_limit = std::chrono::round<std::chrono::nanoseconds>(
        std::chrono::duration<double>(request.search_seconds));
    const StepWriter steps(request.step_file, time_limit + hang_allowance);
    const MutedOutput muted;
    Examined examined;
    for (const Examine::Subject& subject : request.subjects) {
        const auto begin = [&](std::string_view what) {
            steps.begin(examined.outcomes.size(), what);
        };
        begin("reading the instance");
        Examination examination(kernel, subject, time_limit, begin);
        examined.outcomes.push_back(request.every_strategy
                                        ? examination.of_strategies()
                                        : examination.of_program(subject.answer));
        if (examined.outcomes.back().fault) break;
    }
    return examined;
}

}  // namespace coppice::bench
