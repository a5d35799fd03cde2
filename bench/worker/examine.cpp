#include <coppice/base/text.hpp>
#include <coppice/bench/solving/claims.hpp>
#include <coppice/bench/solving/verify.hpp>
#include <coppice/bench/worker/channel.hpp>
#include <coppice/bench/worker/examine.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/supervise/audit.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace coppice::bench {
namespace {

using detail::Fault;

// An audit walks its tree eight times or so, within one step's time.
constexpr std::uint64_t most_audited_nodes = 10'000;

std::size_t hash_of(const Solution& solution) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(solution.data()), solution.size() * sizeof(int)});
}

Method method_on(const Strategy& strategy, Engine engine) {
    return with_strategy(results::method_of("", engine, 2, 2), strategy);
}

Method without_rule(Method method, const std::string& rule) {
    method.set_options({{rule, "off"}});
    return method;
}

std::string who_is(const Method& method, Goal goal) {
    if (method.is_program()) return method.strategy;
    return fmt::format("{} (goal {}, engine {})", describe_strategy(method), name_of(goal),
                       method.engine_name());
}

// One instance. It gathers claims until something is plainly at fault, and then asks the judge.
class Examination {
public:
    Examination(const Kernel& kernel, const Examine& request, std::size_t subject)
        : kernel_(kernel),
          request_(request),
          subject_(subject),
          instance_(read_instance(kernel, request.subjects[subject].instance, "the instance")),
          evidence_{promises_of(kernel, nullptr)} {
        evidence_.promises.solvable = request.subjects[subject].solvable;
    }

    Examined::Outcome of_suspects() {
        std::set<Goal> goals;
        for (const Strategy& strategy : kernel_.strategies) {
            if (std::ranges::count(request_.suspects, strategy.name) == 0) continue;
            examine(strategy);
            goals.insert(strategy.goals.begin(), strategy.goals.end());
        }
        for (const Goal goal : goals) {
            for (const Strategy* witness :
                 {&kernel_.strategies.front(), &default_strategy(kernel_, goal)}) {
                if (std::ranges::count(request_.suspects, witness->name) == 0) call(*witness, goal);
            }
        }
        return concluded();
    }

    // With no answer, it only finds out whether the instance can be solved.
    Examined::Outcome of_program(const std::optional<std::string>& answer) {
        const Goal goal = kernel_.default_goal;
        if (!hear(method_on(default_strategy(kernel_, goal), Engine::sequential), goal) || !answer)
            return outcome_;
        begin_step({subject_, "", "verifying the answer of the program"});
        Measurement printed{.answer = answer};
        // Unlike `run`, a contest's judge takes an answer only as it asked for it.
        note_verification(printed, goal == Goal::all ? verify_output(question(goal), *answer)
                                                     : verify(question(goal), *answer));
        evidence_.add(*claim_of(Method{"the program"}, goal, printed));
        if (needs_baseline(evidence_)) call(kernel_.strategies.front(), goal);
        return concluded();
    }

private:
    Question question(Goal goal) const { return {kernel_, instance_, goal}; }

    void blame(const Method& method, const std::string& who, const Fault& fault) {
        if (fault && !outcome_.fault) outcome_.fault = {who + ": " + *fault, {method.strategy}};
    }

    Solved run(const Method& method, Goal goal, const detail::OnSolution& on_solution = {}) const {
        Options options = options_of(method);
        options.time_limit = request_.settings.time_limit;
        return solve(question(goal), strategy_of(kernel_, method, goal), options, on_solution);
    }

    void audit_form(const Strategy& strategy) {
        const Goal goal = strategy.offers(Goal::count) ? Goal::count : strategy.goals.front();
        const Method method = method_on(strategy, Engine::sequential);
        begin_step({subject_, strategy.name, who_is(method, goal)});
        const auto solver = strategy.prepare(instance_, goal, {});
        const Options limits{.time_limit = request_.settings.time_limit,
                             .node_limit = most_audited_nodes};
        blame(method, strategy.name, audit(solver->search(), limits));
    }

    // With every rule off, so that a rule's fault is not laid on the bound.
    void audit_bounds(const Strategy& strategy) {
        const Method method = plainest_method(strategy);
        begin_step({subject_, strategy.name, who_is(method, Goal::best)});
        const Strategy plain = strategy_of(kernel_, method, Goal::best);
        const auto solver = plain.prepare(instance_, Goal::best, {});
        detail::Search& search = solver->search();
        if (search.passes) return;  // without its limits, it may have no end
        const Solved whole = solve(question(Goal::best), plain,
                                   {.engine = Engine::sequential,
                                    .time_limit = request_.settings.time_limit,
                                    .node_limit = 10 * most_audited_nodes});
        if (whole.result.status != Status::complete || !whole.objective) return;
        const std::optional<detail::ObjectiveCode> code = best_without_bounds(search);
        if (!code) return;
        const ObjectiveValue seen = objective_of(search.findings, *code);
        if (search.traits().minimises ? seen >= *whole.objective : seen <= *whole.objective) return;
        blame(method, strategy.name,
              fmt::format("its tree has a solution worth {}, which is better than its answer. The "
                          "likely cause is a bound, or a test of child.incumbent(), that prunes "
                          "too much; or a missing minimise",
                          format_objective(seen)));
    }

    void examine(const Strategy& strategy) try {
        if (!outcome_.fault) audit_form(strategy);
        if (!outcome_.fault && strategy.offers(Goal::best)) audit_bounds(strategy);
        for (const Goal goal : strategy.goals) examine(strategy, goal);
    } catch (const detail::NoRoom&) {
        ++outcome_.unfinished;
    }

    void examine(const Strategy& strategy, Goal goal) {
        const Method usual = method_on(strategy, Engine::sequential);
        const std::optional<Claim> sequential = hear(usual, goal);
        // On `sequential`, `any` is the same search as `first`.
        if (!usual.rules.empty() && (goal != Goal::any || !strategy.offers(Goal::first)) &&
            call(strategy, goal)) {
            for (const std::string& rule : usual.rules) {
                if (usual.rules.size() > 1) hear(without_rule(usual, rule), goal);
            }
        }
        for (const EngineTraits& engine : all_engines()) {
            if (!sequential || !engine.is_parallel || engine.uses_ranks) continue;
            const std::optional<Claim> again = hear(method_on(strategy, engine.engine), goal);
            if (!again ||
                change_between(*sequential, *again, evidence_.promises) != results::Change::nodes)
                continue;
            blame(again->method, who_is(again->method, goal),
                  fmt::format("it enters {} nodes, but on sequential {}", *again->nodes,
                              *sequential->nodes));
        }
    }

    // Hears the strategy where it is most to be trusted.
    bool call(const Strategy& strategy, Goal goal) try {
        return strategy.offers(goal) &&
               std::ranges::count(request_.dismissed, strategy.name) == 0 &&
               hear(plainest_method(strategy), goal);
    } catch (const detail::NoRoom&) {
        return false;
    }

    std::optional<Claim> hear(const Method& method, Goal goal) {
        std::optional<Claim> claim = outcome_.fault ? std::nullopt : search(method, goal);
        if (!claim) return std::nullopt;
        blame(method, who_is(method, goal), claim->rejection);
        outcome_.has_solution = outcome_.has_solution || claim->tally.solutions > 0;
        evidence_.add(*claim);
        return claim;
    }

    // Gives nothing for a search that is stopped.
    std::optional<Claim> search(const Method& method, Goal goal) {
        const std::string who = who_is(method, goal);
        begin_step({subject_, method.strategy, who});
        const Solved solved = run(method, goal);
        const bool is_complete = solved.result.status == Status::complete;
        ++(is_complete ? outcome_.finished : outcome_.unfinished);
        if (!is_complete) return std::nullopt;
        begin_step({subject_, method.strategy, "verifying the answer of " + who});
        Measurement measured = measurement_of(question(goal), solved);
        Verification found = verify(question(goal), *measured.answer);
        // The digest shows whether these very solutions were verified before.
        if (goal == Goal::all && kernel_.verify && verified_sets_.insert(solved.digest).second) {
            std::unordered_set<std::size_t> different;
            run(method, goal, [&](const Solution& solution) {
                if (!found.fault) found.fault = fault_of(question(goal), solution);
                different.insert(hash_of(solution));
            });
            found.proven = different.size();
        }
        note_verification(measured, found);
        return claim_of(method, goal, measured);
    }

    // The first claim that is wrong, or else the first that is disputed.
    Examined::Outcome concluded() {
        const results::Rulings rulings = rule(evidence_);
        auto ruling =
            std::ranges::find_if(rulings, [](const auto& one) { return one.fault.has_value(); });
        if (ruling == rulings.end())
            ruling = std::ranges::find_if(rulings,
                                          [](const auto& one) { return one.dispute.has_value(); });
        if (outcome_.fault || ruling == rulings.end()) return outcome_;
        const Claim& claim = evidence_.claims[ruling - rulings.begin()];
        const std::string who = who_is(claim.method, claim.goal);
        const std::string rules = rules_to_blame(claim);
        outcome_.fault =
            ruling->fault ? Blame{rules + who + ": " + *ruling->fault, {claim.method.strategy}}
                          : Blame{fmt::format("{}{} is disputed: {}", rules, who, *ruling->dispute),
                                  {claim.method.strategy, ruling->rival}};
        return outcome_;
    }

    // Turns off each rule in turn that a conflict with the search without any does not need.
    std::string rules_to_blame(const Claim& claim) {
        Method method = claim.method;
        if (method.is_parallel() || method.rules_off().size() == method.rules.size()) return "";
        const std::optional<Claim> plain = search(
            plainest_method(find_strategy(kernel_, method.strategy, claim.goal)), claim.goal);
        if (!plain || !conflict(*plain, claim, evidence_.promises)) return "";
        std::vector<std::string> needed;
        for (const std::string& rule : claim.method.rules) {
            const Method fewer = without_rule(method, rule);
            if (fewer == method) continue;
            const std::optional<Claim> other = search(fewer, claim.goal);
            if (other && conflict(*plain, *other, evidence_.promises)) {
                method = fewer;
            } else {
                needed.push_back(quote(rule));
            }
        }
        if (needed == std::vector{quote("merge")} &&
            find_strategy(kernel_, method.strategy, claim.goal).merges) {
            return fmt::format(
                "the rule 'merge' of {} changes the answer, so its merge_key leaves out part of "
                "the state: ",
                method.strategy);
        }
        return fmt::format(
            fmt::runtime(needed.size() == 1 ? "the rule {} of {} loses a solution: "
                                            : "the rules {} of {} together lose a solution: "),
            listed(needed), method.strategy);
    }

    const Kernel& kernel_;
    const Examine& request_;
    std::size_t subject_;
    Instance instance_;
    Evidence evidence_;
    std::set<std::uint64_t> verified_sets_;
    Examined::Outcome outcome_;
};

}  // namespace

Examined search(const Registry& registry, const Examine& request) {
    const Kernel& kernel = find_kernel(registry, request.kernel);
    Examined examined;
    for (std::size_t subject = 0; subject < request.subjects.size(); ++subject) {
        begin_step({subject, "", "reading the instance"});
        Examination examination(kernel, request, subject);
        examined.outcomes.push_back(request.suspects.empty()
                                        ? examination.of_program(request.subjects[subject].answer)
                                        : examination.of_suspects());
        if (examined.outcomes.back().fault) break;
    }
    return examined;
}

}  // namespace coppice::bench
