// Tracks how the machine's speed drifts through a run, by timing one small search now and then.
#pragma once

#include <coppice/results/model/run.hpp>

#include <chrono>

namespace coppice::bench {

// Returns the number of nodes.
std::uint64_t walk_calibration_tree();

class Calibrator {
public:
    explicit Calibrator(int shard, std::optional<int> sitting = std::nullopt);

    bool is_due() const;
    results::Calibration measure();

private:
    int shard_;
    std::optional<int> sitting_;
    std::chrono::steady_clock::time_point last_;
    double others_cpu_seconds_;
};

}  // namespace coppice::bench
