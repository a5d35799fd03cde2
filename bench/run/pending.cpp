#include <coppice/base/error.hpp>
#include <coppice/bench/run/pending.hpp>

#include <algorithm>

namespace coppice::bench {

PendingMeasurements::PendingMeasurements(const Plan& plan)
    : plan_(plan), cells_(plan.cells.size()), remaining_(plan.measurements()) {
    for (const PlannedInstance& instance : plan.instances) instances_[instance.name] = &instance;
}

const PlannedInstance* PendingMeasurements::find_instance(const std::string& name) const {
    const auto named = instances_.find(name);
    return named == instances_.end() ? nullptr : named->second;
}

std::optional<std::size_t> PendingMeasurements::find_cell(const results::Key& key) const {
    const PlannedInstance* instance = find_instance(key.instance);
    if (instance == nullptr || key.round < 1 || key.round > max_rounds) return std::nullopt;
    const std::vector<Method>& methods = plan_.methods[instance->case_index];
    const auto method = std::ranges::find(methods, key.method);
    if (method == methods.end()) return std::nullopt;
    return instance->first_cell + (method - methods.begin());
}

bool PendingMeasurements::is_due(std::size_t cell, int round) const {
    const Rounds& rounds = cells_[cell];
    return round < rounds.ended_in && (round > last_round(cell) || !rounds.recorded[round - 1]);
}

void PendingMeasurements::start_again(const std::vector<results::Record>& records) {
    cells_.assign(cells_.size(), {});
    remaining_ = plan_.measurements();
    entered_ = unplanned_ = 0;
    for (const results::Record& record : records) enter(record);
}

void PendingMeasurements::enter(const results::Record& record) {
    const results::Key& key = record.key();
    const std::optional<std::size_t> cell = find_cell(key);
    const int planned = cell ? plan_.case_of(plan_.cells[*cell]).settings.rounds : 0;
    if (!cell || key.round > planned) {
        if (unplanned_++ == 0) first_unplanned_ = key;
    } else {
        ++entered_;
    }
    if (!cell) return;

    Rounds& rounds = cells_[*cell];
    if (key.round <= last_round(*cell) && rounds.recorded[key.round - 1]) {
        throw UserError("the record of {} by {} in round {} is repeated", key.instance,
                        describe(key.method), key.round);
    }
    const int last_settled = record.ends_its_cell() ? planned : std::min(key.round, planned);
    for (int round = key.round; round <= last_settled; ++round)
        remaining_ -= is_due(*cell, round) ? 1 : 0;
    rounds.recorded.resize(std::max(key.round, last_round(*cell)));
    rounds.recorded[key.round - 1] = true;
    if (record.ends_its_cell()) rounds.ended_in = std::min(rounds.ended_in, key.round);
}

}  // namespace coppice::bench
