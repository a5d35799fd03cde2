#include <coppice/results/analysis/gate.hpp>

#include <algorithm>

namespace coppice::results {
namespace {

// Within this factor of the time limit, noise alone can stop a search that once finished.
constexpr double near_the_limit = 2;

using Rounds = std::map<int, const Record*>;

std::map<std::string, Rounds> by_instance(const Records& records) {
    std::map<std::string, Rounds> cells;
    for (const Record* record : records) cells[record->instance][record->round] = record;
    return cells;
}

bool has_failed(const Record& record) { return outcome_of(record.status) == Outcome::failed; }

// A cell that did not complete is not run again, so that record stands for its later rounds.
const Record* record_for(int round, const Rounds& rounds) {
    const auto later = rounds.upper_bound(round);
    if (later == rounds.begin()) return nullptr;
    const Record* last = std::prev(later)->second;
    return last->round == round || !last->is_complete() ? last : nullptr;
}

Answer answer_of(const Record& record) {
    Answer answer{.objective = record.objective,
                  .is_wrong = record.status == RecordStatus::wrong_answer};
    if (!traits_of(record.goal).keeps_solution) {
        answer.count = record.solutions;
    } else if (record.solutions) {
        answer.exists = record.solutions > 0U;
    }
    return answer;
}

// Of a round that the old run completed.
std::optional<Loss> loss_between(const Record& before, const Record& after, double drift) {
    if (after.status == RecordStatus::crash) return Loss::fails;
    if (after.status == RecordStatus::memory_limit) return Loss::out_of_memory;
    if (outcome_of(after.status) == Outcome::stopped) {
        const double room = ratio_of(after.seconds, before.seconds).value_or(0);
        const bool may_be_noise = after.status == RecordStatus::time_limit &&
                                  room > 1 / near_the_limit && room < near_the_limit * drift;
        return may_be_noise ? std::nullopt : std::optional(Loss::stopped);
    }
    if (answer_of(before) != answer_of(after)) return Loss::answer_changed;
    if (before.seconds > 0 && !(after.seconds > 0)) return Loss::missing;
    return std::nullopt;
}

// Notes what the instance lost, and gives its timings.
std::vector<Timing> judge_instance(const std::string& instance, const Rounds& old_rounds,
                                   const Rounds& new_rounds, double drift, Judgement& judgement) {
    std::vector<Timing> timings;
    for (const auto& [round, before] : old_rounds) {
        const Record* after = record_for(round, new_rounds);
        if (!after) judgement.losses[Loss::missing].insert(instance);
        if (!after || !before->is_complete()) continue;
        const std::optional<Loss> loss = loss_between(*before, *after, drift);
        if (loss) judgement.losses[*loss].insert(instance);
        if (loss == Loss::answer_changed) {
            judgement.answers.insert({instance, {answer_of(*before), answer_of(*after)}});
        }
        if (!loss && before->seconds > 0) timings.push_back({*before->seconds, *after->seconds});
    }
    // A failure is also news where the old run only stopped, or had fewer rounds.
    const auto fails = [](const auto& round) { return has_failed(*round.second); };
    if (std::ranges::any_of(new_rounds, fails) && std::ranges::none_of(old_rounds, fails) &&
        !judgement.answers.contains(instance)) {
        judgement.losses[Loss::fails].insert(instance);
    }
    return timings;
}

}  // namespace

Judgement judge(const Records& old_records, const Records& new_records, double drift,
                const std::optional<SlowdownTest>& test) {
    Judgement judgement;
    Timings timings;
    std::map<std::string, Rounds> new_cells = by_instance(new_records);
    for (const auto& [instance, rounds] : by_instance(old_records)) {
        timings.push_back(judge_instance(instance, rounds, new_cells[instance], drift, judgement));
        if (timings.back().empty()) timings.pop_back();
    }
    if (!test) return judgement;
    judgement.slowdown = slowdown_of(timings);
    judgement.least_found = test->least_found(timings);
    judgement.is_slower = test->finds(timings);
    return judgement;
}

}  // namespace coppice::results
