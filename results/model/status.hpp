// How a measurement ended.
#pragma once

#include <coppice/parallel/options.hpp>

#include <array>
#include <string_view>

namespace coppice::results {

// The ways that a search can end, then those that only the harness sees. Nothing that was
// interrupted is stored, so `stopped` is for `solve` alone.
enum class RecordStatus {
    complete = static_cast<int>(Status::complete),
    time_limit = static_cast<int>(Status::time_limit),
    node_limit = static_cast<int>(Status::node_limit),
    stopped = static_cast<int>(Status::stopped),
    memory_limit,
    crash,
    wrong_answer,
};

// From best to worst.
enum class Outcome { solved, stopped, failed };

struct StatusTraits {
    RecordStatus status;
    std::string_view name;
    Outcome outcome;
};

inline constexpr auto all_statuses = std::to_array<StatusTraits>({
    {RecordStatus::complete, "complete", Outcome::solved},
    {RecordStatus::time_limit, "time-limit", Outcome::stopped},
    {RecordStatus::node_limit, "node-limit", Outcome::stopped},
    {RecordStatus::stopped, "stopped", Outcome::stopped},
    {RecordStatus::memory_limit, "memory-limit", Outcome::stopped},
    {RecordStatus::crash, "crash", Outcome::failed},
    {RecordStatus::wrong_answer, "wrong-answer", Outcome::failed},
});

inline RecordStatus record_status(Status status) { return static_cast<RecordStatus>(status); }

inline std::string_view name_of(RecordStatus status) {
    return all_statuses[static_cast<int>(status)].name;
}

inline Outcome outcome_of(RecordStatus status) {
    return all_statuses[static_cast<int>(status)].outcome;
}

}  // namespace coppice::results
