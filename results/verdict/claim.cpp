#include <coppice/base/fingerprint.hpp>
#include <coppice/base/text.hpp>
#include <coppice/results/verdict/claim.hpp>

#include <fmt/format.h>

namespace coppice::results {
namespace {

// Where one goal stops at a solution, the two can agree only on whether there is any.
Tally tally_beside(const Claim& claim, const Claim& other) {
    if (!traits_of(other.goal).keeps_solution) return claim.tally;
    return {std::min<WideCount>(claim.tally.solutions, 1), claim.tally.objective};
}

bool name_other_solutions(const Claim& one, const Claim& other) {
    return one.is_complete && other.is_complete && one.goal == other.goal &&
           one.goal != Goal::count && one.tally.solutions > 0 && one.digest != other.digest;
}

bool walk_one_tree(const Claim& one, const Claim& other) {
    return one.method.strategy == other.method.strategy && one.sitting == other.sitting &&
           one.method.build() == other.method.build() &&
           one.method.options() == other.method.options();
}

}  // namespace

bool Tally::exceeds(const Tally& other, std::optional<bool> minimise) const {
    if (solutions > other.solutions) return true;
    if (!objective || !other.objective || !minimise) return false;
    return *minimise ? objective < other.objective : objective > other.objective;
}

std::optional<Claim> claim_of(const Method& method, Goal goal, const Measurement& measured,
                              std::optional<int> sitting) {
    const RecordStatus status = measured.own_status();
    if (status == RecordStatus::wrong_answer) {
        return Claim{
            method, goal, {}, false, {}, 0, "", 0, measured.message.value_or("it is wrong")};
    }
    if (status == RecordStatus::crash || !measured.solutions) return std::nullopt;
    const bool is_complete = status == RecordStatus::complete;
    const std::string answer = measured.answer.value_or(
        measured.objective ? to_string(*measured.objective) : to_string(*measured.solutions));
    return Claim{.method = method,
                 .goal = goal,
                 .tally = {*measured.solutions, measured.objective},
                 .is_complete = is_complete,
                 .minimise = measured.minimise,
                 .digest = fingerprint(trim(answer)),
                 .summary = on_one_line(answer),
                 .proven = measured.proven,
                 .nodes = is_complete && measured.nodes_repeat ? measured.nodes : std::nullopt,
                 .sitting = sitting};
}

std::optional<Claim> claim_of(const Record& record) {
    return claim_of(record.method, record.goal, record, record.sitting);
}

bool are_comparable(const Claim& one, const Claim& other) {
    return !one.rejection && !other.rejection &&
           traits_of(one.goal).has_objective == traits_of(other.goal).has_objective;
}

bool exceeds(const Claim& found, const Claim& whole) {
    return whole.is_complete && are_comparable(found, whole) &&
           tally_beside(found, whole)
               .exceeds(whole.tally, found.minimise ? found.minimise : whole.minimise);
}

bool conflict(const Claim& one, const Claim& other, const Promises& promises) {
    if (!are_comparable(one, other)) return false;
    if (!one.is_complete || !other.is_complete) return exceeds(one, other) || exceeds(other, one);
    if (tally_beside(one, other) != tally_beside(other, one)) return true;
    if (!name_other_solutions(one, other) || !traits_of(one.goal).has_one_answer) return false;
    // A program may write a solution in an order of its own, which changes the digest of `all`.
    if (one.method.is_program() || other.method.is_program()) {
        return one.goal == Goal::first && promises.judge_wants_first;
    }
    return one.goal == Goal::all || promises.has_one_first || walk_one_tree(one, other);
}

Change change_between(const Claim& before, const Claim& after, const Promises& promises) {
    if (after.rejection || conflict(before, after, promises)) return Change::answer;
    if (name_other_solutions(before, after) && !after.method.is_program()) {
        if (traits_of(after.goal).has_one_answer) return Change::answer;
        if (!before.method.is_parallel() && !after.method.is_parallel()) return Change::tie;
    }
    return before.nodes && after.nodes && before.nodes != after.nodes ? Change::nodes
                                                                      : Change::none;
}

std::string says(const Claim& claim) {
    const auto& [solutions, objective] = claim.tally;
    if (claim.rejection) return "gives a wrong answer";
    if (claim.is_complete) return fmt::format("answers \"{}\"", claim.summary);
    if (objective) return fmt::format("had reached {} when it was stopped", to_string(*objective));
    return fmt::format("had found {} when it was stopped", counted(solutions, "solution"));
}

std::string on_one_line(std::string_view answer) {
    return shortened(replaced(trim(answer).substr(0, 1000), "\n", "/"), 150);
}

}  // namespace coppice::results
