// Which of a plan's measurements are still to be made. It keeps a bit for each, not the records.
#pragma once

#include <coppice/bench/suite/plan.hpp>

#include <string_view>
#include <unordered_map>
#include <vector>

namespace coppice::bench {

class PendingMeasurements {
public:
    explicit PendingMeasurements(const Plan& plan);

    // A cell that did not complete is not measured again. Throws UserError for a record that is
    // there already.
    void enter(const results::Record& record);

    // Those that were entered but are not in the plan, as an earlier sitting's may be.
    std::uint64_t unplanned() const { return unplanned_; }
    const std::optional<results::Key>& first_unplanned() const { return first_unplanned_; }

    bool is_due(std::size_t cell, int round) const { return due_[first_slot_[cell] + round - 1]; }
    std::uint64_t remaining() const { return remaining_; }
    std::uint64_t entered() const { return entered_; }

private:
    std::optional<std::size_t> find_cell(const results::Key& key) const;

    const Plan& plan_;
    std::unordered_map<std::string_view, const PlannedInstance*> instances_;
    std::vector<std::uint32_t> first_slot_;  // by cell; a slot is a cell in one round
    std::vector<bool> due_;
    std::vector<bool> recorded_;
    std::uint64_t remaining_ = 0;
    std::uint64_t entered_ = 0;
    std::uint64_t unplanned_ = 0;
    std::optional<results::Key> first_unplanned_;
};

}  // namespace coppice::bench
