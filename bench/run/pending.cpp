#include <coppice/base/error.hpp>
#include <coppice/bench/run/pending.hpp>

#include <algorithm>

namespace coppice::bench {

PendingMeasurements::PendingMeasurements(const Plan& plan) : plan_(plan) {
    for (const PlannedInstance& instance : plan.instances) instances_[instance.name] = &instance;
    for (const Cell& cell : plan.cells) {
        first_slot_.push_back(remaining_);
        remaining_ += plan.case_of(cell).settings.rounds;
    }
    due_.assign(remaining_, true);
    recorded_.assign(remaining_, false);
}

std::optional<std::size_t> PendingMeasurements::find_cell(const results::Key& key) const {
    const auto named = instances_.find(key.instance);
    if (named == instances_.end()) return std::nullopt;
    const PlannedInstance& instance = *named->second;
    const std::vector<Method>& methods = plan_.methods[instance.case_index];
    const auto method = std::ranges::find(methods, key.method);
    if (method == methods.end() || key.round < 1 ||
        key.round > plan_.case_of(instance).settings.rounds) {
        return std::nullopt;
    }
    return instance.first_cell + (method - methods.begin());
}

void PendingMeasurements::enter(const results::Record& record) {
    const results::Key& key = record.key();
    const std::optional<std::size_t> cell = find_cell(key);
    if (!cell) {
        if (unplanned_++ == 0) first_unplanned_ = key;
        return;
    }
    if (recorded_[first_slot_[*cell] + key.round - 1]) {
        throw UserError("the record of {} by {} in round {} is repeated", key.instance,
                        describe(key.method), key.round);
    }
    recorded_[first_slot_[*cell] + key.round - 1] = true;
    const int last_settled =
        record.is_complete() ? key.round : plan_.case_of(plan_.cells[*cell]).settings.rounds;
    for (int round = key.round; round <= last_settled; ++round) {
        remaining_ -= is_due(*cell, round) ? 1 : 0;
        due_[first_slot_[*cell] + round - 1] = false;
    }
    ++entered_;
}

}  // namespace coppice::bench
