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
std::optional<Loss> loss_between(const Record& before, const Record& after, const Gate& gate) {
    if (after.status == RecordStatus::crash) return Loss::fails;
    if (after.status == RecordStatus::memory_limit) return Loss::out_of_memory;
    if (outcome_of(after.status) == Outcome::stopped) {
        const double room = ratio_of(after.seconds, before.seconds).value_or(0);
        const bool may_be_noise = after.status == RecordStatus::time_limit &&
                                  room > 1 / near_the_limit && room < near_the_limit * gate.drift;
        return may_be_noise ? std::nullopt : std::optional(Loss::stopped);
    }
    if (answer_of(before) != answer_of(after)) return Loss::answer_changed;
    const auto has_value = [&](const Record& one) { return gate.metric.value_in(one) > 0; };
    if (has_value(before) && !has_value(after)) return Loss::missing;
    return std::nullopt;
}

std::optional<Timing> timing_of(const Record& before, const Record& after, const Metric& metric) {
    const std::optional<double> old_value = metric.value_in(before);
    const std::optional<double> new_value = metric.value_in(after);
    if (!(old_value > 0 && new_value > 0)) return std::nullopt;
    return Timing{*old_value, *new_value, !after.is_complete(),
                  metric.is_exact && metric.is_exact(before) && metric.is_exact(after)};
}

// Notes what the instance lost, and gives its timings.
std::vector<Timing> judge_instance(const std::string& instance, const Rounds& old_rounds,
                                   const Rounds& new_rounds, const Gate& gate,
                                   Judgement& judgement) {
    std::vector<Timing> timings;
    for (const auto& [round, before] : old_rounds) {
        const Record* after = record_for(round, new_rounds);
        if (!after) judgement.losses[Loss::missing].insert(instance);
        if (!after || !before->is_complete()) continue;
        const std::optional<Loss> loss = loss_between(*before, *after, gate);
        if (loss) judgement.losses[*loss].insert(instance);
        if (loss == Loss::answer_changed) {
            judgement.answers.insert({instance, {answer_of(*before), answer_of(*after)}});
        }
        const std::optional<Timing> timing = timing_of(*before, *after, gate.metric);
        if (!loss && timing) timings.push_back(*timing);
    }
    // A new failure also counts where the old run only stopped, or had fewer rounds.
    const auto fails = [](const auto& round) { return has_failed(*round.second); };
    if (std::ranges::any_of(new_rounds, fails) && std::ranges::none_of(old_rounds, fails) &&
        !judgement.answers.contains(instance)) {
        judgement.losses[Loss::fails].insert(instance);
    }
    return timings;
}

}  // namespace

Judgement Gate::judge(const Records& old_records, const Records& new_records) const {
    Judgement judgement;
    Timings timings;
    std::map<std::string, Rounds> new_cells = by_instance(new_records);
    for (const auto& [instance, rounds] : by_instance(old_records)) {
        timings.push_back(judge_instance(instance, rounds, new_cells[instance], *this, judgement));
        if (timings.back().empty()) timings.pop_back();
    }
    if (!tolerance) return judgement;
    const double allowed = std::max(1 + *tolerance, metric.resolution);
    const double doubt = metric.is_time ? drift : 1;
    const SlowdownTest test{allowed * doubt, level};
    judgement.slowdown = slowdown_of(timings);
    judgement.least_found = test.least_found(timings);
    judgement.is_slower = test.finds(timings);
    judgement.is_within_tolerance = SlowdownTest::rules_out(allowed / doubt, timings);
    return judgement;
}

}  // namespace coppice::results
