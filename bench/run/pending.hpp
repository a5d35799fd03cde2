// Which of a plan's measurements are still to be made. It keeps a bit for each, not the records.
#pragma once

#include <coppice/bench/suite/plan.hpp>

#include <limits>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace coppice::bench {

class PendingMeasurements {
public:
    explicit PendingMeasurements(const Plan& plan);

    // Throws UserError for a record that is there already.
    void enter(const results::Record& record);
    void start_again(const std::vector<results::Record>& records);

    // Those that were entered but are not in the plan: an earlier sitting's, or of added rounds.
    std::uint64_t unplanned() const { return unplanned_; }
    const std::optional<results::Key>& first_unplanned() const { return first_unplanned_; }

    // The round may be one beyond the plan.
    bool is_due(std::size_t cell, int round) const;
    int last_round(std::size_t cell) const {
        return static_cast<int>(cells_[cell].recorded.size());
    }

    bool has_finished_once(std::size_t cell) const {
        return last_round(cell) > 0 && cells_[cell].ended_in > 1;
    }

    std::uint64_t remaining() const { return remaining_; }  // of the plan
    std::uint64_t entered() const { return entered_; }

    // Null or empty if the plan has no such thing.
    const PlannedInstance* find_instance(const std::string& name) const;
    std::optional<std::size_t> find_cell(const results::Key& key) const;

private:
    struct Rounds {
        std::vector<bool> recorded;  // from round 1, up to the last that was
        int ended_in = std::numeric_limits<int>::max();
    };

    const Plan& plan_;
    std::unordered_map<std::string_view, const PlannedInstance*> instances_;
    std::vector<Rounds> cells_;
    std::uint64_t remaining_ = 0;
    std::uint64_t entered_ = 0;
    std::uint64_t unplanned_ = 0;
    std::optional<results::Key> first_unplanned_;
};

}  // namespace coppice::bench
