#include <coppice/bench/running/ledger.hpp>
#include <coppice/bench/solving/solve.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace coppice::bench {

Ledger::Ledger(const Plan& plan) : plan_(plan) {
    for (const PlannedInstance& instance : plan.instances) instances_[instance.name] = &instance;
    for (const Cell& cell : plan.cells) {
        first_slot_.push_back(remaining_);
        remaining_ += plan.case_of(cell).timing.rounds;
    }
    due_.assign(remaining_, true);
}

std::optional<std::size_t> Ledger::find_cell(const results::Key& key) const {
    const auto named = instances_.find(key.instance);
    if (named == instances_.end()) return std::nullopt;
    const PlannedInstance& instance = *named->second;
    const std::vector<results::Method>& methods = plan_.methods[instance.case_index];
    const auto method = std::ranges::find(methods, key.method);
    if (method == methods.end() || key.round < 1 ||
        key.round > plan_.case_of(instance).timing.rounds) {
        return std::nullopt;
    }
    return instance.first_cell + (method - methods.begin());
}

void Ledger::enter(const results::Record& record) {
    const results::Key& key = record.key;
    const std::optional<std::size_t> cell = find_cell(key);
    if (!cell || !is_due(*cell, key.round)) {
        throw std::invalid_argument(
            fmt::format("the record of {} by {} in round {} is repeated, or not in the plan",
                        key.instance, describe(key.method), key.round));
    }
    const bool complete = record.status == results::Status::complete;
    const int last_settled = complete ? key.round : plan_.case_of(plan_.cells[*cell]).timing.rounds;
    for (int round = key.round; round <= last_settled; ++round) {
        remaining_ -= is_due(*cell, round) ? 1 : 0;
        due_[first_slot_[*cell] + round - 1] = false;
    }
    ++entered_;
    has_failure_ = has_failure_ || record.status == results::Status::crash ||
                   record.status == results::Status::wrong_answer || (complete && record.message);
}

}  // namespace coppice::bench
