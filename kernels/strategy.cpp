#include <coppice/base/error.hpp>
#include <coppice/kernels/strategy.hpp>
#include <coppice/parallel/traits.hpp>

#include <algorithm>

namespace coppice::detail {

ProblemFacts facts_from(Flags forms, Flags directions, Flags passes, Flags members) {
    const auto first_of = [](Flags flags) {
        const auto* const set = std::ranges::find(flags, true, &Flags::value_type::second);
        return set == flags.end() ? std::string_view() : set->first;
    };
    ProblemFacts facts{first_of(forms), first_of(directions), first_of(passes)};
    for (const auto& [name, is_there] : members) {
        if (is_there) facts.members.push_back(name);
    }
    return facts;
}

void throw_goal_not_served(Goal goal) {
    throw UserError(
        "the strategy offers the goal '{}', but chose a tree that cannot serve it: choose another "
        "tree, or take the goal off the strategy's list",
        name_of(goal));
}

void throw_no_solution_kept() { throw InternalError("this search has no solution to give"); }

}  // namespace coppice::detail
