// The time that a running search has left. The share of tasks that are finished would say little,
// since tasks differ in size a millionfold. So this probes the work that is still open.
#pragma once

#include <coppice/parallel/analysis/probes.hpp>
#include <coppice/parallel/runtime/pace.hpp>

namespace coppice::detail {

// The nodes and the time since this search began, without those of its checkpoint.
struct Effort {
    std::uint64_t nodes = 0;
    Clock::duration time{};
};

class Forecaster {
public:
    using Forecast = SearchProgress::Forecast;

    explicit Forecaster(Search& search) : search_(search) {}

    // Whether it is time to probe again.
    bool is_stale(const Effort& now) const;

    // While no task is running.
    void probe(std::span<const Task* const> open, const Effort& now);

    std::optional<Forecast> forecast(const Effort& now, std::uint64_t earlier_nodes) const;

private:
    std::optional<Range> nodes_below(std::span<const Task* const> open, Clock::duration budget);

    Search& search_;
    Effort probed_at_;
    Effort probed_before_at_;
    std::optional<Range> nodes_left_;  // as of `probed_at_`
    std::uint64_t seed_ = 0;
};

}  // namespace coppice::detail
