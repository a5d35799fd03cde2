// The time that a running search has left. The share of tasks that are finished would say little,
// since tasks differ in size a millionfold. So this probes the work that is still open.
#pragma once

#include <coppice/parallel/analysis/probes.hpp>
#include <coppice/parallel/engines/pace.hpp>

namespace coppice::detail {

// The nodes and the time since this search began, without those of its checkpoint.
struct Progress {
    std::uint64_t nodes = 0;
    Clock::duration time{};
};

class Forecaster {
public:
    using Forecast = SearchProgress::Forecast;

    explicit Forecaster(Goal goal) : goal_(goal) {}

    // Whether it is time to probe again.
    bool is_stale(const Progress& now) const;

    // While no task is running.
    void probe(std::span<const Task* const> open, const Progress& now);

    std::optional<Forecast> forecast(const Progress& now, std::uint64_t earlier_nodes) const;

private:
    std::optional<Range> nodes_below(std::span<const Task* const> open, Clock::duration budget);

    const Goal goal_;
    Progress probed_at_;
    Progress probed_before_at_;
    std::optional<Range> nodes_left_;  // as of `probed_at_`
    std::uint64_t seed_ = 0;
};

}  // namespace coppice::detail
