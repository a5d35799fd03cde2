#include <coppice/base/text.hpp>
#include <coppice/bench/worker/agreement.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::bench {
namespace {

std::string says(const Statement& one) {
    return fmt::format("{} answers \"{}\"", one.who,
                       replaced(trim(one.text).substr(0, 400), "\n", "/"));
}

// `best` ignores the instance's target or quota, so its solutions are not those of the other goals.
bool is_about_best(const Statement& one) { return traits_of(one.goal).has_objective; }

// The count that this statement should report, if the instance has that many solutions.
std::uint64_t solutions_due(const Statement& one, std::uint64_t solutions) {
    return traits_of(one.goal).keeps_solution ? std::min<std::uint64_t>(solutions, 1) : solutions;
}

bool refutes(const Statement& proof, const Statement& one, const Premises& premises) {
    if (proof.proven == 0 || is_about_best(proof) != is_about_best(one)) return false;
    if (one.solved.result.solutions < solutions_due(one, proof.proven)) return true;
    if (!premises.objective_is_proven || !is_about_best(one)) return false;
    return premises.minimises ? proof.solved.objective < one.solved.objective
                              : proof.solved.objective > one.solved.objective;
}

bool contradicts(const Statement& believed, const Statement& one, const Premises& premises) {
    if (is_about_best(believed) != is_about_best(one)) return false;
    const std::uint64_t solutions = one.solved.result.solutions;
    const std::uint64_t believed_solutions = believed.solved.result.solutions;
    if (solutions_due(believed, solutions) != solutions_due(one, believed_solutions)) return true;
    if (believed.goal != one.goal) return false;
    if (one.goal == Goal::first && premises.one_first) {
        return one.solved.solution != believed.solved.solution;
    }
    return one.solved.objective != believed.solved.objective ||
           one.solved.digest != believed.solved.digest;
}

}  // namespace

std::optional<std::string> disagreement(const std::vector<Statement>& statements,
                                        const Premises& premises) {
    for (const Statement& one : statements) {
        for (const Statement& proof : statements) {
            if (!refutes(proof, one, premises)) continue;
            return fmt::format("{}, but {}, which the verifier confirms", says(one), says(proof));
        }
    }
    for (const Statement& one : statements) {
        const bool has_solution = one.solved.result.solutions > 0;
        if (is_about_best(one) || premises.solvable.value_or(has_solution) == has_solution)
            continue;
        return fmt::format("{}, but the family promises {}", says(one),
                           has_solution ? "no solution" : "a solution");
    }
    for (auto one = statements.begin(); one != statements.end(); ++one) {
        for (auto believed = statements.begin(); believed != one; ++believed) {
            if (!contradicts(*believed, *one, premises)) continue;
            const bool is_a_tie =
                one->goal == Goal::first && one->proven > 0 && believed->proven > 0;
            return fmt::format("{}, but {}{}", says(*one), says(*believed),
                               is_a_tie ? "; both are valid, but only the first counts" : "");
        }
    }
    return std::nullopt;
}

}  // namespace coppice::bench
