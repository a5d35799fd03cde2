// The things that a run gets from its workers: references, records and profiles.
#pragma once

#include <coppice/bench/running/job.hpp>
#include <coppice/bench/suite/plan.hpp>

#include <stop_token>

namespace coppice::bench {

// Throws std::invalid_argument if the case uses mpi and its launcher cannot start this program.
void try_launcher(const Plan& plan, const Case& source, const std::stop_token& stop);

// Generates the instance, and solves it once, untimed, for its reference answer.
results::StoredInstance prepare_instance(const Plan& plan, const PlannedInstance& planned,
                                         const std::string& program, const std::stop_token& stop);

// Times one cell, and judges its answer.
results::Record measure_cell(const Plan& plan, const Cell& cell, int round,
                             const results::StoredInstance& instance, const std::stop_token& stop);

results::Profile profile_instance(const Plan& plan, const PlannedInstance& planned,
                                  const results::StoredInstance& instance,
                                  const std::stop_token& stop);

// The most that `profile_instance` spends on a search.
inline constexpr std::chrono::milliseconds depths_time_limit{500};
inline constexpr std::chrono::milliseconds timeline_time_limit{2000};

}  // namespace coppice::bench
